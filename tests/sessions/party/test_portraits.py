import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from characters.portraits import FORMATS, SIDE, restore_portrait
from tests.characters.pictures import BLUE, RED, encoded, opened, picture
from tests.sessions.archive.files import download

ORIENTATION, ARTIST = 0x0112, 0x013B
SCAN = b"\xff\xda\x00\x0c"  # The number of colours in the scan comes next.


def put(person, character, content, expect=200):
    return person.call("PUT", f"characters/{character}/portrait/", content, expect)


@pytest.fixture
def served(table, moth):
    def serve(content):
        put(table.player, moth, content)
        return download(table.player, f"characters/{moth}/portrait/")

    return serve


def near(colour):
    return pytest.approx(colour, abs=12)


def exif(**tags):
    made = Image.Exif()
    made.update({ORIENTATION: tags.get("orientation", 1), ARTIST: "my home address"})
    return made


@pytest.mark.parametrize("format", FORMATS)
def test_every_usual_format_becomes_webp(served, format):
    image = opened(served(picture(format=format)))
    assert (image.format, image.size) == ("WEBP", (200, 100))
    assert image.getpixel((10, 10)) == near(RED)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_large_photo_taken_sideways_stands_upright(served, format):
    image = opened(served(picture((4000, 2000), format, exif=exif(orientation=6))))
    assert image.size == (SIDE // 2, SIDE)
    assert (image.getpixel((10, 10)), image.getpixel((10, SIDE - 10))) == (near(RED), near(BLUE))


def test_nothing_but_the_pixels_is_kept(served):
    note = PngImagePlugin.PngInfo()
    note.add_text("Comment", "my home address")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for content in [
        picture(exif=exif(), comment=b"my home address", icc_profile=profile),
        picture(format="PNG", pnginfo=note),
        picture(format="WEBP", xmp=b"my home address"),
        picture() + b"my home address",
    ]:
        assert b"home address" in content
        for portrait in (served(content), restore_portrait(content)):
            assert b"home address" not in portrait
            assert not opened(portrait).info.keys() & {"exif", "xmp", "icc_profile"}


def test_a_restored_portrait_is_not_encoded_again_unless_something_was_added(served):
    portrait = served(picture())
    assert restore_portrait(portrait) == portrait
    assert b"<script>" not in restore_portrait(portrait + b"<script>")


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0))), (255, 0, 0)),
        (encoded(Image.new("I;16", (9, 9), 128 * 256), "PNG"), (128, 128, 128)),
        (encoded(Image.new("1", (9, 9), 1), "PNG"), (255, 255, 255)),
        (encoded(Image.new("LA", (9, 9), (128, 100)), "PNG"), (128, 128, 128, 100)),
        (picture(icc_profile=b"not a profile"), RED),
        (picture((3000, 1), "PNG"), RED),
    ],
    ids=["print", "deep grey", "black and white", "see-through", "broken profile", "a line"],
)
def test_unusual_pictures_keep_their_colour(served, content, colour):
    assert opened(served(content)).getpixel((0, 0)) == near(colour)


def claiming(width, height):
    png = picture(format="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def jpeg_claiming(width, height, **options):
    return picture(**options).replace(
        struct.pack(">BHH", 8, 100, 200), struct.pack(">BHH", 8, height, width)
    )


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
@pytest.mark.once
def test_a_50_megapixel_phone_photo_is_a_little_over_50(served, format):
    assert opened(served(picture((8160, 6144), format))).size == (SIDE, 578)


def test_a_photo_may_weigh_what_a_phones_does(table, moth):
    put(table.player, moth, picture() + bytes(40 * 2**20))
    assert put(table.player, moth, picture() + bytes(64 * 2**20), 413)["code"] == "too_large"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps to a cap on memory.")
@pytest.mark.parametrize("size", [(9248, 6936), (12_000, 9000), (16_320, 12_240), (64_000, 3000)])
def test_the_largest_phone_photos_open_in_little_memory(tmp_path, size):
    (photo := tmp_path / "photo.jpg").write_bytes(picture(size, exif=exif(orientation=6)))
    script = """
import resource, sys
from characters.portraits import make_portrait
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 100 * 2**20,) * 2)
sys.stdout.buffer.write(make_portrait(open(sys.argv[1], "rb")))
"""
    image = opened(subprocess.check_output([sys.executable, "-W", "error", "-c", script, photo]))
    assert (image.height, image.getpixel((5, 5))) == (SIDE, near(RED))


@pytest.mark.parametrize(
    ("content", "status", "code"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400, "not_a_picture"),
        (picture((900, 900))[:2000], 400, "damaged_picture"),
        (claiming(8000, 7000), 413, "too_many_pixels"),
        (claiming(90_000, 90_000), 413, "too_many_pixels"),
        (jpeg_claiming(20_000, 15_000), 413, "too_many_pixels"),
        (jpeg_claiming(12_000, 9000, progressive=True), 413, "too_many_pixels"),
        (jpeg_claiming(12_000, 9000).replace(SCAN + b"\3", SCAN + b"\1"), 413, "too_many_pixels"),
    ],
    ids=["svg", "cut", "56 megapixels", "a bomb", "300 megapixels", "progressive", "by colour"],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(table, moth, served, content, status, code):
    old = served(picture())
    refusal = put(table.player, moth, content, status)
    assert (refusal["code"], list(refusal["errors"])) == (code, ["file"])
    assert download(table.player, f"characters/{moth}/portrait/") == old


def test_the_table_sees_the_portrait_of_a_closed_sheet_and_nobody_else_does(table, moth, client):
    tag = put(table.player, moth, picture())["portrait"]
    address = f"/do/get_portrait/{moth}/"
    seen = table.fellow.get(f"characters/{moth}/")
    assert (seen["sheet"], seen["portrait"]) == (None, tag)
    assert table.fellow.browser().get(address)["Content-Type"] == "image/webp"
    for page in (f"/characters/{moth}/", f"/campaigns/{table.id}/"):
        assert f'src="{address}?{tag}"' in table.fellow.page(page)
    assert f'src="{address}?{tag}"' in table.gm.page(f"/campaigns/{table.id}/dashboard/")
    assert table.stranger.browser().get(address).status_code == 404
    assert client.get(address).status_code == 302


def test_a_hidden_characters_portrait_waits_for_its_reveal(table):
    npc = table.gm.post(f"campaigns/{table.id}/npcs/", name="Shade")["id"]
    put(table.gm, npc, picture())
    table.player.get(f"characters/{npc}/portrait/", expect=404)
    table.gm.post(f"characters/{npc}/reveal/")
    assert opened(download(table.player, f"characters/{npc}/portrait/")).size == (200, 100)


def test_a_kept_copy_is_good_only_while_it_is_current_and_allowed(table, moth):
    path = f"characters/{moth}/portrait/"
    put(table.player, moth, picture())
    first = table.fellow.send("GET", path)
    assert first["Cache-Control"] == "private, no-cache"
    kept = {"If-None-Match": first["ETag"]}
    assert table.fellow.send("GET", path, headers=kept).status_code == 304
    put(table.player, moth, picture((50, 50)))
    kept["If-None-Match"] = (second := table.fellow.send("GET", path, headers=kept))["ETag"]
    assert second.status_code == 200
    table.gm.delete(f"campaigns/{table.id}/members/{table.fellow.id}/")
    assert table.fellow.send("GET", path, headers=kept).status_code == 404


def test_only_the_owner_and_the_gm_change_it_and_the_log_says_so(table, moth):
    path = f"characters/{moth}/portrait/"
    put(table.fellow, moth, picture(), 403)
    put(table.stranger, moth, picture(), 404)
    put(table.gm, moth, picture())
    table.fellow.delete(path, expect=403)
    assert table.player.delete(path)["portrait"] is None
    table.player.get(path, expect=404)
    assert table.player.page(f"/characters/{moth}/log/").count("<p>The portrait is changed") == 2


def test_a_copy_keeps_the_portrait(table, moth, served):
    original = served(picture())
    copy = table.gm.post(f"characters/{moth}/copy/")["id"]
    assert download(table.gm, f"characters/{copy}/portrait/") == original
