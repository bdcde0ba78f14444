from io import BytesIO

from PIL import Image

RED, BLUE = (220, 20, 20), (20, 20, 220)


def encoded(image, format="JPEG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def picture(size=(200, 100), format="JPEG", **options):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return encoded(image, format, **options)


def opened(content):
    return Image.open(BytesIO(content))
