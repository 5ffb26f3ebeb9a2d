import io

import pytest
from django.utils import translation
from PIL import ExifTags, Image

from mindsoccer.errors import Refused
from mindsoccer.images import clean_image


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def sideways(kind):
    """As a phone stores it: red on the left, with a note that the left is the top, and where it was taken."""
    image = Image.new("RGB", (128, 64), "blue")
    image.paste("red", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "Rue des Cocotiers"
    return encoded(image, kind, exif=exif.tobytes())


def clean(data, **options):
    with translation.override("en"):
        return clean_image(io.BytesIO(data), field="photo", max_megabytes=1, **options)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_picture_comes_out_upright_and_without_metadata(kind):
    original = sideways(kind)
    picture = clean(original)
    image = Image.open(io.BytesIO(picture.data))
    assert (image.size, image.get_format_mimetype()) == ((64, 128), picture.content_type)
    assert picture.extension == ("png" if kind == "PNG" else "jpg")
    assert image.getpixel((32, 8))[0] > 200 > image.getpixel((32, 120))[0]
    assert b"Cocotiers" in original
    assert b"Cocotiers" not in picture.data
    assert not image.getexif()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("I;16", 128 * 257, "PNG", 128),
        ("1", 0, "PNG", 0),
        ("L", 90, "JPEG", 90),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_any_colour_mode_is_cropped_and_keeps_its_look(mode, colour, kind, grey):
    picture = clean(encoded(Image.new(mode, (90, 40), colour), kind), square=True, longest_side=32)
    image = Image.open(io.BytesIO(picture.data))
    assert (image.format, image.size) == ("JPEG", (32, 32))
    assert image.getpixel((16, 16)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.parametrize(
    ("make", "cause", "status"),
    [
        (lambda: b"", "not a picture", 422),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture", 422),
        (lambda: encoded(Image.new("RGB", (8, 8)), "TIFF"), "not a picture", 422),
        (lambda: sideways("JPEG")[:-60], "not a picture", 422),
        (lambda: sideways("HEIF")[:300], "not a picture", 422),
        (lambda: sideways("JPEG") + bytes(2**20), "1 MB at most", 413),
        (lambda: encoded(Image.new("1", (7300, 7300)), "PNG"), "too many pixels", 413),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause, status):
    with pytest.raises(Refused, match=cause) as refusal:
        clean(make())
    assert (refusal.value.field, refusal.value.status) == ("photo", status)
