"""What a question's file must be. Its content decides its type, and nothing that was written in it is kept."""

import io
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image
from tinytag import TinyTag, TinyTagException

from games.questions.cards import PICTURE, SOUND
from mindsoccer.errors import Invalid, TooLarge
from mindsoccer.inputs.images import MEGABYTE, clean_image

MAX_SENT_MEGABYTES = 15
PICTURE_SIDE = 1280
PICTURE_BYTES = 150 * 1024
MAX_SOUND_MEGABYTES = 5
MAX_SOUND_SECONDS = 60
# An encoder pads a sound that was cut at the limit.
SLACK_SECONDS = 0.5
# What the file picker offers. With `audio/*` alone, an iPhone greys out MP3 files.
ACCEPT = "image/jpeg,image/png,image/webp,image/heic,.heic,audio/*,.mp3,.m4a,.ogg,.oga,.opus,.wav"
SOUND_EXTENSIONS = {"audio/mpeg": "mp3", "audio/mp4": "m4a", "audio/ogg": "ogg", "audio/wav": "wav"}


@dataclass(frozen=True)
class Cleaned:
    data: bytes
    kind: str
    extension: str
    width: int = 0
    height: int = 0
    duration_ms: int = 0


def clean(data: bytes, field: str) -> Cleaned:
    """Raises `Invalid` or `TooLarge` for `field`."""
    try:
        return _picture(data, field)
    except Invalid:
        return _sound(data, field)


def _picture(data: bytes, field: str) -> Cleaned:
    picture = clean_image(
        io.BytesIO(data),
        field=field,
        max_megabytes=MAX_SENT_MEGABYTES,
        longest_side=PICTURE_SIDE,
        most_bytes=PICTURE_BYTES,
    )
    with Image.open(io.BytesIO(picture.data)) as image:
        return Cleaned(picture.data, PICTURE, picture.extension, *image.size)


def _sound(data: bytes, field: str) -> Cleaned:
    unreadable = Invalid(
        _(
            "This file is not a picture or a sound that we can read. "
            "Send a JPEG, PNG, WebP or HEIC picture, or an MP3, M4A, Ogg or WAV sound."
        ),
        field=field,
    )
    try:
        sound = TinyTag.get(file_obj=io.BytesIO(data), tags=False)
    except TinyTagException as error:
        raise unreadable from error
    extension = SOUND_EXTENSIONS.get((sound.mime_type or "").partition(";")[0])
    if not (extension and sound.duration):
        raise unreadable
    if sound.duration > MAX_SOUND_SECONDS + SLACK_SECONDS:
        message = _("This sound lasts %(length)d s. Cut it to %(most)d s at most.")
        raise TooLarge(message % {"length": round(sound.duration), "most": MAX_SOUND_SECONDS}, field=field)
    if len(data) > MAX_SOUND_MEGABYTES * MEGABYTE:
        message = _("This sound is over %(most)d MB. Save it as an MP3, which is lighter.")
        raise TooLarge(message % {"most": MAX_SOUND_MEGABYTES}, field=field)
    return Cleaned(data, SOUND, extension, duration_ms=round(sound.duration * 1000))
