"""Pictures that players upload. None is stored as it came: it is decoded, and its pixels are encoded afresh."""

import io
import struct
import threading
from dataclasses import dataclass
from typing import IO, Any

import pillow_heif
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from mindsoccer.errors import Invalid, TooLarge

pillow_heif.register_heif_opener()

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
# A phone's "50 megapixel" picture is 8160 x 6144.
MAX_MEGAPIXELS = 52
MEGABYTE = 1024 * 1024
# The largest picture takes hundreds of megabytes to decode, so a process does one at a time.
_decoding = threading.Lock()
# Each decoder has its own way of saying that a file is damaged.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
# What turns a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Picture:
    data: bytes
    extension: str
    content_type: str


def read_upload(upload: IO[bytes] | File[Any], *, field: str, max_megabytes: int) -> bytes:
    upload.seek(0)
    data: bytes = upload.read(max_megabytes * MEGABYTE + 1)
    if len(data) > max_megabytes * MEGABYTE:
        raise TooLarge(_("This file is too large: %(limit)d MB at most.") % {"limit": max_megabytes}, field=field)
    return data


def clean_image(
    upload: IO[bytes] | File[Any],
    *,
    field: str,
    max_megabytes: int,
    longest_side: int = 2560,
    square: bool = False,
    most_bytes: int | None = None,
) -> Picture:
    """The picture upright, without metadata, and no larger than `longest_side`; `square` crops it to its centre.

    Content decides the type. An uncropped PNG stays one, so that screenshots stay sharp; all else becomes a JPEG.
    One that would weigh over `most_bytes` becomes a coarser JPEG, and then a smaller one.
    Raises `TooLarge` or `Invalid` for `field`.
    """
    data = read_upload(upload, field=field, max_megabytes=max_megabytes)
    too_many_pixels = _("This picture has too many pixels: %(limit)d million at most.") % {"limit": MAX_MEGAPIXELS}
    try:
        with _decoding, Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MAX_MEGAPIXELS * 1_000_000:
                raise TooLarge(too_many_pixels, field=field)
            as_png = source.format == "PNG" and not square
            image = _redraw(source, longest_side, square)
    except Image.DecompressionBombError as error:
        raise TooLarge(too_many_pixels, field=field) from error
    except DAMAGE as error:
        message = _("This file is not a picture that we can read. Send a JPEG, PNG, WebP or HEIC.")
        raise Invalid(message, field=field) from error
    picture = _encode(image, as_png=as_png)
    qualities = [85] * as_png + [70, 55]
    while most_bytes and len(picture.data) > most_bytes:
        if not qualities:
            image.thumbnail((max(image.size) * 4 // 5,) * 2)
        picture = _encode(image, as_png=False, quality=qualities.pop(0) if qualities else 55)
    return picture


def _encode(image: Image.Image, *, as_png: bool, quality: int = 85) -> Picture:
    encoded = io.BytesIO()
    image.save(encoded, "PNG" if as_png else "JPEG", quality=quality)
    return Picture(encoded.getvalue(), *(("png", "image/png") if as_png else ("jpg", "image/jpeg")))


def _redraw(source: Image.Image, side: int, square: bool) -> Image.Image:
    source.draft(None, (side, side))  # A JPEG is then decoded at a fraction of its size.
    source.load()
    turn = _turn_of(source)
    if source.mode.startswith("I"):  # Sixteen-bit greys would all be clipped to white.
        source = source.point(lambda grey: grey / 257)
    image = source if source.mode in ("RGB", "RGBA") else source.convert("RGBA")
    if square:
        image = ImageOps.fit(image, (min(side, *image.size),) * 2)
    else:
        image.thumbnail((side, side))
    # A new canvas has no metadata to carry over, and puts white behind what was transparent.
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image if image.mode == "RGBA" else None)
    return canvas if turn is None else canvas.transpose(turn)


def _turn_of(source: Image.Image) -> Image.Transpose | None:
    """`ImageOps.exif_transpose` also writes every tag out again, and fails on those that a camera has mistyped."""
    try:
        return TURNS.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    except DAMAGE:
        return None  # The pixels are sound, whatever is written beside them.
