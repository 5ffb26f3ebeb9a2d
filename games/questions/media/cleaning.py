"""What a question's file must be. Its content decides its type, and nothing that was written in it is kept."""

import io
import math
import re
import struct
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image
from tinytag import TinyTag, TinyTagException

from games.questions.cards import PICTURE, SOUND
from games.questions.media.sound_tags import without_tags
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
# As tinytag names them. Other codecs fit in the same files, such as Apple Lossless or ADPCM, and stay silent on phones.
PLAYABLE = {
    "mp3": ("audio/mpeg",),
    "m4a": ('audio/mp4; codecs="mp4a',),
    "ogg": ('audio/ogg; codecs="vorbis"', 'audio/ogg; codecs="opus"'),
    "wav": tuple(f'audio/wav; codecs="{code}"' for code in ("1", "3", "6", "7", "FFFE")),
}
# tinytag takes the first for an M4A sound, and the second for an MP3 of the wrong length.
_VIDEO_TRACK = re.compile(rb"hdlr\x00{8}vide")
_RAW_AAC = re.compile(rb"\xff[\xf0\xf1\xf8\xf9]")
# An AVIF, or a damaged HEIC, starts as an M4A does.
_STILL_PICTURE = re.compile(rb".{4}ftyp(avi|hei|mif1)", re.DOTALL)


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
    try:
        # Measured again without its tags, since a cover can weigh more than the sound, and what is left must play.
        data = without_tags(data, _measure(data, field)[0])
        extension, seconds = _measure(data, field)
    except (TinyTagException, ValueError, struct.error) as error:
        message = _(
            "This file is not a picture or a sound that we can read. "
            "Send a JPEG, PNG, WebP or HEIC picture, or an MP3, M4A, Ogg or WAV sound."
        )
        raise Invalid(message, field=field) from error
    if seconds > MAX_SOUND_SECONDS + SLACK_SECONDS:
        message = _("This sound lasts %(length)d s. Cut it to %(most)d s at most.")
        raise TooLarge(message % {"length": math.ceil(seconds), "most": MAX_SOUND_SECONDS}, field=field)
    if len(data) > MAX_SOUND_MEGABYTES * MEGABYTE:
        message = _("This sound is over %(most)d MB. Save it as an MP3, which is lighter.")
        raise TooLarge(message % {"most": MAX_SOUND_MEGABYTES}, field=field)
    return Cleaned(data, SOUND, extension, duration_ms=round(seconds * 1000))


def _measure(data: bytes, field: str) -> tuple[str, float]:
    """Its extension and its length."""
    sound = TinyTag.get(file_obj=io.BytesIO(data), tags=False)
    extension = next((name for name, types in PLAYABLE.items() if (sound.mime_type or "").startswith(types)), "")
    if not sound.duration and (extension == "mp3" or _STILL_PICTURE.match(data)):
        raise ValueError("Its first bytes only looked like a sound's.")
    if extension == "m4a" and _VIDEO_TRACK.search(data):
        raise Invalid(_("This is a video. Send a picture, or its sound alone."), field=field)
    if not (extension and sound.duration and sound.duration > 0) or _RAW_AAC.match(data):
        raise Invalid(_("Not every phone can play this kind of sound. Save it as an MP3."), field=field)
    return extension, sound.duration
