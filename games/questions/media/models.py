from django.conf import settings
from django.db import models

from games.questions.cards import PICTURE

FOLDER = "media"
CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
}


class MediaFile(models.Model):
    """A picture or a sound. It never changes, and it is swept once no row of any table points to it."""

    # Random, with the extension of its real type. Players never see it.
    name = models.CharField(max_length=40, primary_key=True)
    kind = models.CharField(max_length=7)
    # The account that it was stored for, and that it goes with. The bank's files have none.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    size = models.PositiveIntegerField()
    width = models.PositiveSmallIntegerField(default=0)
    height = models.PositiveSmallIntegerField(default=0)
    duration_ms = models.PositiveIntegerField(default=0)
    # SHA-256 of the file as it was sent and as it is stored, so that neither is stored a second time.
    sent_digest = models.CharField(max_length=64, db_index=True)
    stored_digest = models.CharField(max_length=64, db_index=True)
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"{FOLDER}/{self.name}"

    @property
    def content_type(self) -> str:
        return CONTENT_TYPES[self.name.rpartition(".")[2]]

    @property
    def is_picture(self) -> bool:
        return self.kind == PICTURE


class RoomMedia(models.Model):
    """A room holds a card with this file, which it serves at an address of its own."""

    token = models.CharField(max_length=32, primary_key=True)
    room = models.ForeignKey("live.Room", models.CASCADE, related_name="+")
    file = models.ForeignKey(MediaFile, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.token
