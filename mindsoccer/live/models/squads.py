from django.conf import settings
from django.db import models

from mindsoccer.live.models.rooms import Room
from mindsoccer.teams.models import Team


class Squad(models.Model):
    """A team on one side of a room. Each of its players has a seat there, in the line-up or on the bench."""

    class Lineup(models.TextChoices):
        # Those who are there play.
        AUTOMATIC = "automatic"
        # The same, but the captain has the lobby's page open, and the game waits for their word.
        OFFERED = "offered"
        # The captain has changed it, and the game waits too.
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

    def is_run_by(self, user_id: int) -> bool:
        return user_id in (self.captain_id, self.team.coach_id)

    @property
    def holds_up_start(self) -> bool:
        return self.lineup in (self.Lineup.OFFERED, self.Lineup.CHOOSING)

    @property
    def needed(self) -> int:
        """How many must be there for the game to start."""
        return max(1, self.size - self.may_start_short)
