from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from mindsoccer import clock
from mindsoccer.accounts.models import User
from tournaments.game_types import GAME_TYPES
from tournaments.models.entrants import Entrant
from tournaments.models.tournament import SECRET_LENGTH, Tournament

USER = settings.AUTH_USER_MODEL
PLAYED_ELSEWHERE = [(slug, game.label) for slug, game in GAME_TYPES.items() if game.needs_account]


class GameAccount(models.Model):
    """The name by which an opponent finds a player in a football game."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    game_type = models.CharField(_("game"), max_length=20, choices=PLAYED_ELSEWHERE)
    game_username = models.CharField(_("your name in the game"), max_length=60)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user", "game_type", "game_username"], name="one_game_account")]

    def __str__(self) -> str:
        return self.game_username


def has_entered(path: str = "") -> models.Q:
    """Everyone but those who withdrew before the start. `path` leads to the registration from another model."""
    conditions = {f"{path}status": Registration.Status.REGISTERED, f"{path}departure__isnull": False}
    return models.Q(*conditions.items(), _connector=models.Q.OR)


class Registrations(models.QuerySet["Registration"]):
    def entered(self) -> "Registrations":
        return self.filter(has_entered())

    def eligible(self) -> "Registrations":
        return self.entered().exclude(status=Registration.Status.DISQUALIFIED)

    def of(self, user: User | int) -> "Registrations":
        """Those in which this person plays, or which they lead."""
        rosters = RosterMember.objects.current().filter(user=user)
        return self.filter(models.Q(user=user) | models.Q(pk__in=rosters.values("entry")))

    def involving(self, user: User | int) -> "Registrations":
        """For conflicts of interest, which outlast a place on a roster."""
        return self.filter(
            models.Q(user=user) | models.Q(pk__in=RosterMember.objects.filter(user=user).values("entry"))
        )

    def people(self) -> set[int]:
        """The ids of their players, their captains and all on their rosters."""
        rosters = RosterMember.objects.current().filter(entry__in=self.values("pk"))
        return {*self.values_list("user", flat=True), *rosters.values_list("user", flat=True)}


class WithTeam(models.Manager["Registration"]):
    """Whoever lists entries names them."""

    def get_queryset(self) -> models.QuerySet["Registration"]:
        return super().get_queryset().select_related("team")


class Place(models.Model):
    """What an entry and a reservation have in common. Each declares these fields in its own way."""

    tournament: Any
    user: Any
    team: Any
    checked_in_at: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.entrant.name

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.user, self.team)

    @property
    def has_checked_in(self) -> bool:
        return bool(self.tournament.counts_check_in(self.checked_in_at))


class Registration(Place):
    """Registering again after a withdrawal makes a new row, so each row is charged once and refunded once at most."""

    class Status(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        WITHDRAWN = "withdrawn", pgettext_lazy("player", "Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="registrations")
    # The player, or the team's captain: who answers for the entry, and gets its prize.
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")
    team = models.ForeignKey("teams.Team", models.PROTECT, null=True, blank=True, related_name="+")
    # Who gets a refund, once that is no longer `user`.
    paid_by = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    # The secret of the link of an entry that the organiser added by name. Empty once it is claimed.
    claim_key = models.CharField(max_length=SECRET_LENGTH, blank=True, db_index=True)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    game_account = models.ForeignKey(GameAccount, models.SET_NULL, null=True, blank=True, related_name="registrations")
    status = models.CharField(max_length=12, choices=Status, default=Status.REGISTERED)
    # Before the start, the seed that the organiser has asked for, if any.
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    # From 1. Before the start, the group that the organiser has asked for, if any.
    group = models.PositiveSmallIntegerField(null=True, blank=True)
    # 1 for the first to leave after the start, and so on.
    departure = models.PositiveSmallIntegerField(null=True, blank=True)
    fee = models.BigIntegerField()
    # The organiser's own tick, where they collect the fees.
    paid_outside = models.BooleanField(default=False)
    refunded = models.BooleanField(default=False)
    # Fixed when the payout begins.
    prize = models.BigIntegerField(default=0)
    prize_paid = models.BooleanField(default=False)
    registered_at = models.DateTimeField(default=clock.now)

    objects = WithTeam.from_queryset(Registrations)()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "user"], condition=models.Q(status="registered"), name="one_place_per_player"
            )
        ]

    @property
    def payer_id(self) -> int:
        return self.paid_by_id or self.user_id


class RosterMembers(models.QuerySet["RosterMember"]):
    def current(self) -> "RosterMembers":
        return self.filter(left_at=None)


class RosterMember(models.Model):
    """An entry's own copy of a member of its team. After the start, the row outlives their departure."""

    entry = models.ForeignKey(Registration, models.CASCADE, related_name="roster", db_index=False)
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")
    # False for a coach, or a captain who only leads.
    plays = models.BooleanField(default=True)
    left_at = models.DateTimeField(null=True, blank=True)

    objects = RosterMembers.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="once_in_an_entry")]

    def __str__(self) -> str:
        return str(self.user)


class Reservations(models.QuerySet["Reservation"]):
    def holding(self) -> "Reservations":
        return self.filter(held_until__gt=clock.now())

    def in_line(self) -> "Reservations":
        return self.filter(is_in_line=True)


class Reservation(Place):
    """Someone who wants a place: they are on the waiting list, or one is held for them, or both."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reservations", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    team = models.ForeignKey("teams.Team", models.CASCADE, null=True, blank=True, related_name="+")
    game_account = models.ForeignKey(GameAccount, models.SET_NULL, null=True, blank=True, related_name="+")
    is_in_line = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True, blank=True, db_index=True)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    objects = Reservations.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_reservation_per_player")]

    @property
    def is_holding(self) -> bool:
        return self.held_until is not None and self.held_until > clock.now()


class BadgeApplication(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("application", "Pending")
        GRANTED = "granted", pgettext_lazy("application", "Granted")
        DECLINED = "declined", pgettext_lazy("application", "Declined")

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", verbose_name=_("player"))
    motivation = models.TextField(_("who you are, and what you want to organise"), max_length=2000)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PENDING)
    reply = models.CharField(_("reply"), max_length=500, blank=True)
    created_at = models.DateTimeField(_("date"), default=clock.now)

    class Meta:
        verbose_name = _("badge application")
        verbose_name_plural = _("badge applications")
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=models.Q(status="pending"), name="one_application")
        ]

    def __str__(self) -> str:
        return str(self.user)
