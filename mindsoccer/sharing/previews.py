"""The picture that a messaging app shows under a link.

Its words travel in its signed address. So it can show only what a page already showed to whoever asked, and
fetching it reads and writes nothing.
"""

import io
from functools import lru_cache
from typing import NamedTuple

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageDraw

from mindsoccer.inputs.throttle import Limit, client_address
from mindsoccer.sharing import drawing
from mindsoccer.sharing.drawing import font

WIDTH, HEIGHT, MARGIN = 1200, 630, 80
LONGEST_TEXT = 160
FETCHES = Limit("preview", 60, 60)


class Preview(NamedTuple):
    title: str
    # Above the title, then under it.
    kicker: str = ""
    detail: str = ""
    # A score or a code, in large type.
    figure: str = ""


def _signer() -> signing.Signer:
    return signing.Signer(salt="preview")


@lru_cache(maxsize=256)
def token_of(preview: Preview) -> str:
    return _signer().sign_object([text[:LONGEST_TEXT] for text in preview], compress=True)


def address_of(preview: Preview) -> str:
    return reverse("preview", args=[token_of(preview)])


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    FETCHES.spend(client_address(request))
    try:
        preview = Preview(*_signer().unsign_object(token))
    except signing.BadSignature:
        raise Http404 from None
    response = HttpResponse(draw(preview), content_type="image/jpeg")
    patch_cache_control(response, public=True, max_age=30 * 24 * 3600, immutable=True)
    return response


@lru_cache(maxsize=64)
def draw(preview: Preview) -> bytes:
    """Everything is centred, because some apps keep only the middle square."""
    image = Image.new("RGB", (WIDTH, HEIGHT), drawing.PITCH)
    pen = ImageDraw.Draw(image, "RGBA")
    for left in range(0, WIDTH, 240):
        pen.rectangle((left, 0, left + 119, HEIGHT), drawing.PITCH_2)
    foot, chalk = HEIGHT - 100, (255, 255, 255, 22)
    pen.line((WIDTH / 2, 0, WIDTH / 2, foot), chalk, 5)
    pen.circle((WIDTH / 2, foot / 2), 170, outline=chalk, width=5)
    pen.rectangle((0, foot, WIDTH, HEIGHT), drawing.NIGHT)
    drawing.brand(pen, WIDTH / 2 - 160, foot + 50, 44)

    rows = [
        (line, face, colour)
        for text, face, colour, most in (
            (preview.kicker.upper(), font(34, "Bold"), drawing.ACCENT, 1),
            (preview.title, font(60 if preview.figure else 78, "ExtraBold"), drawing.CHALK, 2),
            (preview.figure, font(116, "Black"), drawing.ACCENT, 1),
            (preview.detail, font(38), drawing.CHALK, 2),
        )
        for line in drawing.wrapped(text, face, WIDTH - 2 * MARGIN, most)
    ]
    top = (foot - sum(face.size * 1.3 for _, face, _ in rows)) / 2
    for line, face, colour in rows:
        pen.text((WIDTH / 2, top + face.size * 0.65), line, colour, face, "mm")
        top += face.size * 1.3
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()
