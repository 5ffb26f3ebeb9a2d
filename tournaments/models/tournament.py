import secrets
import string
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from mindsoccer import clock
from mindsoccer.hosting.prepared import PreparedIds
from tournaments.formats import FORMATS
from tournaments.formats.base import MOST_PLAYERS, TournamentFormat
from tournaments.formats.group_draw import GroupLayout, layout_for
from tournaments.game_types import GAME_CHOICES, GAME_TYPES, GameType, RoomTerms

FORMAT_CHOICES = [(slug, _(each.label)) for slug, each in FORMATS.items()]
SECRET_LENGTH = 24
LARGEST_LINE_UP = 5
LONGEST_CHECK_IN = 1440
# A start that is put off by less than this keeps its check-ins.
CHECK_IN_LASTS = timedelta(hours=12)
UNSTARTED_FOR = timedelta(hours=48)
# How long players need in order to hear of something that they did not expect.
NOTICE_HOURS = 24
LATE_AFTER = timedelta(minutes=15)


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Registration open")
    IN_PROGRESS = "in_progress", pgettext_lazy("tournament", "In progress")
    COMPLETED = "completed", pgettext_lazy("tournament", "Completed")
    PAYOUT_PENDING = "payout_pending", _("Paying the prizes")
    PAYOUTS_COMPLETED = "payouts_completed", _("Completed and settled")
    CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")


FINISHED = (Status.COMPLETED, Status.PAYOUT_PENDING, Status.PAYOUTS_COMPLETED)
SETTLED = (Status.PAYOUTS_COMPLETED, Status.CANCELLED)


def format_choices() -> list[tuple[str, Any]]:
    """A function, so that a new format needs no migration."""
    return FORMAT_CHOICES


def new_secret() -> str:
    """Letters only, so that it is never taken for an id."""
    return "".join(secrets.choice(string.ascii_letters) for _ in range(SECRET_LENGTH))


def winner_takes_all() -> dict[str, int]:
    return {"1": 100}


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Tournament(models.Model):
    """Amounts are cents of MLM."""

    class Visibility(models.TextChoices):
        PUBLIC = "public", pgettext_lazy("tournament", "Public")
        PRIVATE = "private", pgettext_lazy("tournament", "Private")

    class Cancellation(models.TextChoices):
        DECIDED = "decided", _("The organiser or an administrator called it off.")
        UNSTARTED = "unstarted", _("It had not started 48 hours after it should have.")
        UNPLAYED = "unplayed", _("Nobody played a match and stayed eligible for a prize.")

    organizer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("organiser")
    )
    name = models.CharField(_("name"), max_length=120)
    description = models.TextField(_("description"), max_length=5000, blank=True)
    rules = models.TextField(_("rules"), max_length=10_000, blank=True)
    game_type = models.CharField(_("game"), max_length=20, choices=GAME_CHOICES)
    game_name = models.CharField(_("name of the game"), max_length=60, blank=True)
    quiz_mode = models.CharField(_("quiz mode"), max_length=40, blank=True)
    # The modes of a custom match, in order.
    quiz_rounds = models.JSONField(_("rounds of the custom match"), default=list, blank=True)
    quiz_language = models.CharField(_("language of the quiz"), max_length=8, choices=settings.LANGUAGES, default="fr")
    format = models.CharField(_("format"), max_length=32, choices=format_choices)
    max_participants = models.PositiveSmallIntegerField(_("number of places"), validators=between(2, MOST_PLAYERS))
    third_place_match = models.BooleanField(
        _("third-place match"), default=True, help_text=_("In single elimination, when third place wins a prize.")
    )
    groups = models.PositiveSmallIntegerField(
        _("number of groups"), null=True, blank=True, validators=between(1, MOST_PLAYERS // 2)
    )
    qualifiers = models.PositiveSmallIntegerField(
        _("qualifiers from each group"), null=True, blank=True, validators=between(1, MOST_PLAYERS)
    )
    legs = models.PositiveSmallIntegerField(
        _("legs"), default=1, choices=[(1, _("One match against each opponent")), (2, _("Home and away"))]
    )
    best_of = models.PositiveSmallIntegerField(
        _("games in a match"), default=1, choices=[(1, _("One game")), (3, _("Best of 3")), (5, _("Best of 5"))]
    )
    team_size = models.PositiveSmallIntegerField(
        _("players on each side"),
        default=1,
        validators=between(1, LARGEST_LINE_UP),
        help_text=_("From 2, teams enter, each by its captain. A team can bring substitutes."),
    )
    entry_fee = models.BigIntegerField(_("entry fee"), default=0)
    prize_pool = models.BigIntegerField(_("prize pool"), default=0)
    prize_distribution = models.JSONField(_("shares of the pool"), default=winner_takes_all)
    prizes_scale = models.BooleanField(
        _("prizes scale with entries"),
        default=False,
        help_text=_("Half the places filled, half the pool. Otherwise you cover the empty places at the start."),
    )
    fees_outside = models.BooleanField(
        _("fees and prizes are paid outside the site"),
        default=False,
        help_text=_(
            "For verified and partner organisers. You collect the fees, tick who has paid, and pay the prizes."
        ),
    )
    visibility = models.CharField(
        _("visibility"),
        max_length=7,
        choices=Visibility,
        default=Visibility.PUBLIC,
        help_text=_("A private tournament is only reached through its link."),
    )
    auto_managed = models.BooleanField(
        _("automatic start"), default=False, help_text=_("Starts by itself once it is full and its date has come.")
    )
    waiting_list = models.BooleanField(
        _("waiting list"),
        default=False,
        help_text=_("Once it is full, others can wait for a place. They pay nothing until they get one."),
    )
    check_in_minutes = models.PositiveSmallIntegerField(
        _("minutes of check-in"),
        default=0,
        validators=between(0, LONGEST_CHECK_IN),
        help_text=_("Entrants confirm within this time before the start, or lose their place. 0 for no check-in."),
    )
    player_reports = models.BooleanField(
        _("players' reports settle matches"),
        default=False,
        help_text=_("Two reports that agree enter the score. Otherwise reports only advise you."),
    )
    round_hours = models.PositiveSmallIntegerField(_("hours to play a match"), default=24, validators=between(1, 168))
    no_show_minutes = models.PositiveSmallIntegerField(
        _("minutes to join a room"),
        default=10,
        validators=between(1, 1440),
        help_text=_("Quiz and word game: whoever is still absent then forfeits."),
    )
    registration_start = models.DateTimeField(_("registration opens"), null=True, blank=True)
    registration_end = models.DateTimeField(_("registration closes"), null=True, blank=True)
    start_date = models.DateTimeField(_("start date"))
    end_date = models.DateTimeField(_("expected end"), null=True, blank=True)

    status = models.CharField(_("status"), max_length=17, choices=Status, default=Status.DRAFT)
    secret = models.CharField(max_length=SECRET_LENGTH, unique=True, default=new_secret)
    # Those who came through the private link.
    admitted = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # What the calendar allows for a match: two that are nearer than this clash.
    match_minutes = models.PositiveSmallIntegerField(default=60)
    creation_fee_paid = models.BigIntegerField(default=0)
    # What the organiser has put into the escrow.
    cover = models.BigIntegerField(default=0)
    cancellation = models.CharField(max_length=9, choices=Cancellation, blank=True)
    cancelled_as_draft = models.BooleanField(default=False)
    # The start date that players counted on, once it has been moved at short notice.
    expected_start = models.DateTimeField(null=True, blank=True)
    # A paid tournament that has left its timetable: nobody can be expected to be at hand when a match is drawn.
    off_schedule = models.BooleanField(default=False)
    # A key of `formats.fixtures.RULES`, set at the start.
    rules_version = models.PositiveSmallIntegerField(default=0)
    # How many entries had left when the groups ended and the knock-out was drawn.
    departures_at_draw = models.PositiveSmallIntegerField(null=True, blank=True)
    full_since = models.DateTimeField(null=True, blank=True)
    actual_start_date = models.DateTimeField(null=True, blank=True)
    last_result_at = models.DateTimeField(null=True, blank=True)
    payout_at = models.DateTimeField(null=True, blank=True)
    # Pairs of a verb and an id: see `lifecycle.errands`.
    errands = models.JSONField(default=list, editable=False)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=clock.now)
    updated_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["status", "start_date"], name="tournaments_by_status")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:detail", args=[self.ref])

    @property
    def unique_url(self) -> str | None:
        return self.secret if self.visibility == self.Visibility.PRIVATE else None

    @property
    def ref(self) -> str:
        return self.unique_url or str(self.pk)

    @property
    def organiser_ids(self) -> list[int]:
        """The organiser, then the co-organisers."""
        return [self.organizer_id, *_co_organisers(self.pk)]

    @property
    def interested_ids(self) -> list[int]:
        """Those whom the rules on conflicts of interest bind: the organisers, and whoever was one."""
        return [self.organizer_id, *self.officials.filter(role="co_organiser").values_list("user", flat=True)]

    @property
    def has_calendar(self) -> bool:
        return self.matchdays.exists() or self.bookings.exists()

    @property
    def is_published(self) -> bool:
        return self.status != Status.DRAFT and not self.cancelled_as_draft

    @property
    def is_paid(self) -> bool:
        return bool(self.entry_fee or self.prize_pool)

    @property
    def is_for_teams(self) -> bool:
        return self.team_size > 1

    @property
    def check_in_opens(self) -> datetime | None:
        return self.start_date - timedelta(minutes=self.check_in_minutes) if self.check_in_minutes else None

    @property
    def is_checking_in(self) -> bool:
        return self.status == Status.OPEN and self.check_in_opens is not None and self.check_in_opens <= clock.now()

    def counts_check_in(self, moment: datetime | None) -> bool:
        return bool(moment and self.check_in_opens and moment >= self.check_in_opens - CHECK_IN_LASTS)

    @property
    def game(self) -> GameType:
        return GAME_TYPES[self.game_type]

    @property
    def draw_format(self) -> TournamentFormat:
        return FORMATS[self.format]

    @property
    def is_hosted(self) -> bool:
        """Played in MindSoccer's own rooms."""
        return self.game.is_hosted

    @property
    def is_knock_out(self) -> bool:
        return self.draw_format.is_knock_out

    @property
    def is_finished(self) -> bool:
        return self.status in FINISHED

    @property
    def takes_results(self) -> bool:
        return self.status in (Status.IN_PROGRESS, Status.COMPLETED)

    @property
    def game_title(self) -> str:
        return self.game_name or self.game.title(self.quiz_mode)

    @property
    def line_up_size(self) -> int:
        """In a one-against-one mode, a team fields a champion."""
        return min(self.team_size, self.game.most_per_side(self.quiz_mode) or self.team_size)

    @property
    def room_terms(self) -> RoomTerms | None:
        return self.game.room_terms(self.quiz_mode, self.quiz_language, self.quiz_rounds)

    @property
    def quiz_options(self) -> dict[str, Any]:
        """The options of its rooms."""
        room = self.room_terms
        return room.options if room else {}

    @property
    def shares(self) -> list[Fraction]:
        places = range(1, len(self.prize_distribution) + 1)
        return [Fraction(str(self.prize_distribution[str(place)])) for place in places]

    @property
    def has_third_place_match(self) -> bool:
        is_offered = "third_place_match" in self.draw_format.own_terms
        return is_offered and self.third_place_match and len(self.prize_distribution) >= 3

    @property
    def lapses_at(self) -> datetime:
        """When it is cancelled and refunded if it has still not started."""
        return max(self.start_date, self.full_since or self.start_date) + UNSTARTED_FOR

    @property
    def hours_to_play(self) -> int:
        return max(self.round_hours, NOTICE_HOURS) if self.off_schedule else self.round_hours

    @property
    def would_start_late(self) -> bool:
        """Whether starting now would put it off schedule."""
        return self.is_paid and self.clock_start(clock.now()) > (self.expected_start or self.start_date) + LATE_AFTER

    def leave_schedule(self) -> None:
        """Where no money is at stake, the short deadlines stay."""
        self.off_schedule = self.is_paid

    def group_layout(self, entries: int) -> GroupLayout | None:
        if not self.draw_format.has_groups:
            return None
        return layout_for(entries, self.max_participants, self.groups, self.qualifiers)

    def pool_for(self, players: int) -> int:
        return self.prize_pool * players // self.max_participants if self.prizes_scale else self.prize_pool

    def clock_start(self, moment: datetime) -> datetime:
        """No deadline runs before the announced start, however early the organiser began."""
        return max(moment, self.start_date)


# Each of a tournament's pages asks.
_co_organisers = PreparedIds(
    lambda pk: (
        Tournament.objects.filter(pk=pk, officials__role="co_organiser", officials__has_left=False)
        .order_by("officials__pk")
        .values("officials__user")
    )
)
