from django.conf import settings
from django.db import models

from mindsoccer.live.models.rooms import Room


class Search(models.Model):
    """A player who is looking for an opponent. Each has one search at most."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    variant = models.CharField(max_length=40)
    options = models.JSONField()
    rating = models.IntegerField()
    began_at = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id} for {self.kind} {self.variant}"
