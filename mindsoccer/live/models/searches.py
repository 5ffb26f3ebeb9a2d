from django.conf import settings
from django.db import models

from mindsoccer.live.models.rooms import Room


class Search(models.Model):
    """A player who is looking for an opponent. Each has at most one search that waits, and one that does not."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=20)
    variant = models.CharField(max_length=40)
    options = models.JSONField()
    rating = models.IntegerField()
    # It stands while its player is away.
    waits = models.BooleanField(default=False)
    began_at = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "waits"], name="one_search_of_each_sort")]

    def __str__(self) -> str:
        return f"{self.user_id} for {self.kind} {self.variant}"
