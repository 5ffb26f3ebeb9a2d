from pathlib import PurePath
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile.names import hides_any

MAX_NAME_LENGTH = 40
MOST_PLAYERS = 10
# For one captain.
MOST_TEAMS = 50
CREST_FOLDER = "crests"


class TeamManager(models.Manager["Team"]):
    def active(self) -> models.QuerySet["Team"]:
        return self.filter(disbanded_at=None)

    def run_by(self, user: User) -> models.QuerySet["Team"]:
        return self.active().filter(models.Q(captain=user) | models.Q(coach=user))

    def of(self, user: User) -> models.QuerySet["Team"]:
        """Those in which they play, or which they run."""
        plays = models.Q(pk__in=Member.objects.filter(user=user).values("team"))
        return self.active().filter(plays | models.Q(captain=user) | models.Q(coach=user))


class Team(models.Model):
    """A disbanded team keeps its row, since results point to it."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    crest = models.FileField(_("crest"), upload_to=CREST_FOLDER, blank=True)
    # Both have full accounts, and neither need be on the roster.
    captain = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="captained_teams", verbose_name=_("captain")
    )
    coach = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("coach")
    )
    # The secrets of the players' link and of the coach's; null while that link is closed.
    invite = models.CharField(max_length=24, unique=True, null=True, blank=True)
    coach_invite = models.CharField(max_length=24, unique=True, null=True, blank=True)
    # Ids of the players who were removed since the players' link was made.
    barred = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(_("created on"))
    disbanded_at = models.DateTimeField(_("disbanded on"), null=True, blank=True)

    objects: ClassVar[TeamManager] = TeamManager()

    class Meta:
        verbose_name = _("team")
        verbose_name_plural = _("teams")
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        """Its name, unless the text is for someone who has blocked its captain."""
        return str(_("(name hidden)")) if hides_any([self.captain_id]) else self.name

    def get_absolute_url(self) -> str:
        return reverse("teams:team", args=[self.pk])

    @property
    def crest_url(self) -> str | None:
        return reverse("teams:crest", args=PurePath(self.crest.name).name.split(".")) if self.crest.name else None

    def player_ids(self) -> list[int]:
        """The roster, in order of joining."""
        return list(self.members.values_list("user", flat=True))

    def people(self) -> set[int]:
        """The roster, the captain and the coach."""
        return {*self.player_ids(), self.captain_id, *filter(None, [self.coach_id])}

    def is_run_by(self, user_id: int | None) -> bool:
        return user_id is not None and user_id in (self.captain_id, self.coach_id) and not self.disbanded_at


class Member(models.Model):
    """A place on a roster."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField()
    # A pupil's personal code, which signs them in. It is kept readable so that a lost card can be printed again.
    code = models.CharField(max_length=12, unique=True, null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="once_on_a_roster")]

    def __str__(self) -> str:
        return f"{self.user_id} in team {self.team_id}"

    @property
    def printed_code(self) -> str | None:
        return self.code and f"{self.code[:5]}-{self.code[5:]}"
