"""Making a portrait of a picture: upright, small, and with nothing in it but its pixels."""

import threading
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import IO

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from endpoints.files import FIELD, MB
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _

MAX_BYTES = 64 * MB
# A "50 MP" photo has up to 50.4, and a "200 MP" one 201.3.
MAX_MEGAPIXELS = 52
MAX_PHOTO_MEGAPIXELS = 210
SIDE = 768
CONTENT_TYPE = "image/webp"
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")

_JPEG = b"\xff\xd8\xff"
_PLAIN_FRAMES, _SCAN = (0xC0, 0xC1), 0xDA
_PIXEL_CHUNKS = {b"VP8X", b"ALPH", b"VP8 ", b"VP8L"}
# The largest picture takes hundreds of megabytes while it is open.
_one_at_a_time = threading.Lock()


class TooManyPixels(Refusal):
    status = 413

    def __init__(self, limit: int) -> None:
        message = _("The picture is too large: the limit is %(limit)s megapixels.")
        super().__init__("too_many_pixels", message, field=FIELD, limit=limit)


def make_portrait(file: IO[bytes], megapixels: int | None = None, side: int = SIDE) -> bytes:
    return _encoded(_pixels(file, megapixels, side))


def _pixels(file: IO[bytes], megapixels: int | None, side: int) -> Image.Image:
    photo = _decodes_in_one_pass(file)
    megapixels = megapixels or (MAX_PHOTO_MEGAPIXELS if photo else MAX_MEGAPIXELS)
    try:
        with _one_at_a_time, _open(file, photo) as picture:
            if picture.width * picture.height > megapixels * 10**6:
                raise TooManyPixels(megapixels)
            return _redrawn(picture, side)
    except TooManyPixels:
        raise
    except Image.DecompressionBombError:
        raise TooManyPixels(megapixels) from None
    except UnidentifiedImageError:
        message = _("This is not a picture in JPEG, PNG, WebP, GIF, AVIF or BMP.")
        raise BadInput("not_a_picture", message, field=FIELD) from None
    except Exception:  # Each of Pillow's decoders fails in ways of its own.
        message = _("The picture is damaged or cut short.")
        raise BadInput("damaged_picture", message, field=FIELD) from None


def _encoded(pixels: Image.Image) -> bytes:
    encoded = BytesIO()
    pixels.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def restore_portrait(image: bytes, side: int = SIDE, most: int = MB) -> bytes:
    """An exported portrait is kept as it is, since each encoding loses a little."""
    pixels = _pixels(BytesIO(image), ceil(side**2 / 10**6), side)
    fits = _only_pixels(image) and max(size_of_portrait(image)) <= side and len(image) <= most
    return image if fits else _encoded(pixels)


def size_of_portrait(image: bytes) -> tuple[int, int]:
    with Image.open(BytesIO(image), formats=["WEBP"]) as picture:
        return picture.size


def _decodes_in_one_pass(file: IO[bytes]) -> bool:
    """Whether it is a JPEG as cameras write them, which is scaled down while it is read.

    Any other picture is held whole, and so is a JPEG that is progressive or has a scan per colour.
    """
    colours = b""
    try:
        if file.read(3) != _JPEG:
            return False
        file.seek(2)
        while len(head := file.read(4)) == 4 and head[0] == 0xFF:
            body = file.read(max(0, int.from_bytes(head[2:]) - 2))
            if head[1] == _SCAN:
                return colours != b"" and body[:1] == colours
            if head[1] in _PLAIN_FRAMES:
                colours = body[5:6]
        return False
    finally:
        file.seek(0)


def _open(file: IO[bytes], photo: bool) -> Image.Image:
    # `Image.open` has a limit of its own, which is under 200 megapixels.
    return JpegImagePlugin.JpegImageFile(file) if photo else Image.open(file, formats=FORMATS)


def _redrawn(picture: Image.Image, side: int) -> Image.Image:
    shrink = 2 * side / max(picture.size)
    picture.draft(None, (ceil(picture.width * shrink), ceil(picture.height * shrink)))
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        picture = picture.convert("I").point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode not in (mode, "CMYK"):
        picture = picture.convert(mode)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(picture, in_place=True)
    if profile := picture.info.get("icc_profile"):
        # The profile goes with the rest of the metadata, so its colours are applied first.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            shown = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
            picture = shown or picture
    return Image.frombytes(mode, picture.size, picture.convert(mode).tobytes())


def _only_pixels(image: bytes) -> bool:
    """Whether it is a WebP file with no metadata, no animation and nothing after its end."""
    if image[:4] + image[8:12] != b"RIFFWEBP":
        return False
    at, unused = 12, set(_PIXEL_CHUNKS)
    while (chunk := image[at : at + 4]) in unused:
        unused.remove(chunk)
        size = int.from_bytes(image[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return at == len(image) == 8 + int.from_bytes(image[4:8], "little")
