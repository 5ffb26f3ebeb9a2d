"""The calendar, and those who help to run it."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from tournaments.models.tournament import Tournament, new_secret

USER = settings.AUTH_USER_MODEL
MOST_ANNOUNCED = 2000


class Matchday(models.Model):
    """What is planned for a round. It can exist before the draw, whereas a `Round` comes with its first match."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="matchdays", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(null=True, blank=True)
    pack = models.ForeignKey("packs.Pack", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["round_number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round_number"], name="one_matchday_per_round")]

    def __str__(self) -> str:
        return str(self.round_number)


class Arranged(models.Model):
    """When, where and how a fixture is played."""

    starts_at = models.DateTimeField(_("date"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=120, blank=True)
    referee = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    pack = models.ForeignKey("packs.Pack", models.SET_NULL, null=True, blank=True, related_name="+")
    # It gets no room, and its score is entered by hand.
    on_paper = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Booking(Arranged):
    """What is planned for one fixture, whoever comes to play it. An empty date or pack is its round's.

    Its match takes a copy: see `season.following`.
    """

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="bookings", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    # Among the fixtures of its round, from 1.
    position = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round_number", "position"], name="one_booking_per_fixture")
        ]

    def __str__(self) -> str:
        return f"{self.round_number}-{self.position}"


class Official(models.Model):
    class Role(models.TextChoices):
        CO_ORGANISER = "co_organiser", _("Co-organiser")
        REFEREE = "referee", _("Referee")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="officials", db_index=False)
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")
    role = models.CharField(max_length=12, choices=Role)
    # The row stays, so that giving up the role is no way round the rules on conflicts of interest.
    has_left = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user", "role"], name="one_official_per_role")]

    def __str__(self) -> str:
        return str(self.user)


class Announcement(models.Model):
    """A message to all entrants."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="announcements")
    author = models.ForeignKey(USER, models.PROTECT, related_name="+")
    text = models.TextField(max_length=MOST_ANNOUNCED)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Feed(models.Model):
    """The secret address of a person's or a team's matches, for calendar apps."""

    secret = models.CharField(max_length=24, unique=True, default=new_secret)
    user = models.OneToOneField(USER, models.CASCADE, null=True, blank=True, related_name="+")
    team = models.OneToOneField("teams.Team", models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return str(self.team or self.user)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:feed", args=[self.secret])
