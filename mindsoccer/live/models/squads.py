from django.conf import settings
from django.db import models

from mindsoccer.live.models.rooms import Room
from mindsoccer.teams.models import Team


class Squad(models.Model):
    """A team on one side of a room. Each of its players has a seat there, in the line-up or on the bench."""

    class Lineup(models.TextChoices):
        # Those who are there play.
        AUTOMATIC = "automatic"
        # The captain is at it, and the game waits.
        CHOOSING = "choosing"
        CONFIRMED = "confirmed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="squads", db_index=False)
    side = models.CharField(max_length=1)
    team = models.ForeignKey(Team, models.PROTECT, related_name="squads")
    captain = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # How many play at a time.
    size = models.PositiveSmallIntegerField()
    lineup = models.CharField(max_length=9, choices=Lineup, default=Lineup.AUTOMATIC)
    may_start_short = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "side"], name="one_team_per_side")]

    def __str__(self) -> str:
        return f"Team {self.team_id} on side {self.side}"

    @property
    def needed(self) -> int:
        """How many must be there for the game to start."""
        return max(1, self.size - self.may_start_short)
