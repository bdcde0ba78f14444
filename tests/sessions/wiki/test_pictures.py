from characters.markup import markdown
from tests.characters.pictures import opened
from tests.sessions.archive.files import download, export, import_campaign, unzipped, zipped
from tests.sessions.wiki.writing import upload, write


def sees(person, page, picture):
    listed = [each["id"] for each in person.get(f"{page}pictures/")["results"]]
    status = person.send("GET", f"{page}pictures/{picture['id']}/").status_code
    assert (status == 200) == (picture["id"] in listed)
    return status == 200


def test_a_map_keeps_more_pixels_than_a_portrait_and_is_drawn_in_its_page(table):
    page = write(table.gm, table, readers="table")
    map = upload(table.gm, page, (4000, 1000))
    assert upload(table.gm, page, (4000, 1000)) == map
    table.gm.patch(page, text=f"{map['markdown']} ![Far](https://example.org/a.png)")
    assert opened(download(table.player, f"{page}pictures/{map['id']}/")).size == (2560, 640)
    html = table.player.page(f"/{page}")
    assert f'{map["id"]}/" alt="Picture" loading="lazy" width="2560" height="640">' in html
    assert 'src="https://example.org' not in html
    assert "<img" not in markdown(map["markdown"])


def test_a_picture_is_seen_only_through_a_text_that_shows_it(table):
    other, page = table.co_gm(), write(table.gm, table, readers=[table.player.id])
    map = upload(table.gm, page)
    people = (table.gm, other, table.player)
    for field, seen in [("title", [1, 0, 0]), ("gm_text", [1, 0, 0]), ("text", [1, 1, 1])]:
        table.gm.patch(page, **{field: map["markdown"]})
        assert [sees(person, page, map) for person in people] == seen
    table.fellow.get(f"{page}pictures/{map['id']}/", 404)
    table.player.delete(f"{page}pictures/{map['id']}/", 403)
    table.gm.delete(f"{page}pictures/{map['id']}/")
    assert "<img" not in table.player.page(f"/{page}")


def test_a_pasted_text_brings_only_the_pictures_that_its_writer_sees(table):
    secret = write(table.gm, table, "Plot")
    map = upload(table.gm, secret)
    stolen = write(table.player, table, text=map["markdown"])
    assert not sees(table.player, stolen, map)
    pasted = write(table.gm, table, text=map["markdown"], readers="table")
    table.gm.call("DELETE", secret, {"for_good": True})
    assert sees(table.player, pasted, map)


def test_what_is_no_picture_or_has_no_room_is_refused(table, settings):
    page = write(table.gm, table)
    assert table.gm.call("POST", f"{page}pictures/", b"%PDF", 400)["code"] == "not_a_picture"
    settings.PICTURES_LIMIT = 10
    assert "SHIRMA_PICTURES_MB" in upload(table.gm, page, expect=409)["detail"]


def test_an_archive_carries_the_pictures_that_its_maker_sees_unchanged(table):
    other, page = table.co_gm(), write(table.gm, table, readers=[table.player.id])
    map, hidden = upload(table.gm, page), upload(other, page, (30, 30))
    table.gm.patch(page, text=map["markdown"])
    other.patch(page, gm_text=hidden["markdown"])
    files = unzipped(archive := export(table.gm, table.id))
    [name] = [name for name in files if name.startswith("pictures/")]
    copy = import_campaign(table.stranger, archive)["id"]
    [imported] = table.stranger.get(f"campaigns/{copy}/pages/")["results"]
    assert imported["readers"] == "gm"
    assert download(table.stranger, f"pages/{imported['id']}/pictures/{map['id']}/") == files[name]
    refused = import_campaign(table.stranger, zipped(files | {name: files[name][:40]}), 400)
    assert name in str(refused)
