from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from tournaments.formats.fixtures import Pair, Result
from tournaments.formats.series import GameScore
from tournaments.models.entrants import Entrant
from tournaments.models.entries import RosterMember, RosterMembers, has_entered
from tournaments.models.season import Arranged, Official
from tournaments.models.tournament import Tournament

USER = settings.AUTH_USER_MODEL
# How long before its date a match's room opens.
OPENS_BEFORE = timedelta(minutes=15)
# Players who came for a match's date can be expected to wait this long for the site.
FORGIVEN_DELAY = timedelta(minutes=5)


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    # User ids. A bye is no match, so it has no row of its own.
    byes = models.JSONField(default=list)
    start_date = models.DateTimeField(default=clock.now)
    end_date = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["round_number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round_number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return str(self.round_number)

    @property
    def status(self) -> str:
        return "completed" if self.end_date else "pending" if self.start_date > clock.now() else "in_progress"


def _has(person: object, members: RosterMembers) -> models.Q:
    """Whether `person` leads a side, or is among `members` on its roster."""
    captain = models.Q(entry__user=models.OuterRef("player1")) | models.Q(entry__user=models.OuterRef("player2"))
    listed = members.filter(has_entered("entry__"), captain, entry__tournament=models.OuterRef("tournament"))
    # Only teams have rosters, and the database need not look for the others'.
    on_roster = models.Q(team1__isnull=False) & models.Q(models.Exists(listed))
    return models.Q(player1=person) | models.Q(player2=person) | on_roster


class Matches(models.QuerySet["Match"]):
    def current(self) -> "Matches":
        return self.exclude(status=Match.Status.CANCELLED)

    def of(self, user: User) -> "Matches":
        """Their own, and their teams'."""
        return self.filter(_has(user, RosterMember.objects.current().filter(user=user)))

    def of_organiser(self) -> "Matches":
        """Those in which the organiser or a co-organiser has a stake."""
        helpers = Official.objects.filter(role=Official.Role.CO_ORGANISER)
        organises = models.Q(user=models.F("entry__tournament__organizer"))
        helps = helpers.filter(tournament=models.OuterRef("entry__tournament"), user=models.OuterRef("user"))
        members = RosterMember.objects.filter(organises | models.Q(models.Exists(helps)))
        leads = models.Q(user=models.OuterRef("player1")) | models.Q(user=models.OuterRef("player2"))
        helper_leads = models.Exists(helpers.filter(leads, tournament=models.OuterRef("tournament")))
        return self.filter(_has(models.F("tournament__organizer"), members) | models.Q(helper_leads))

    def to_play(self) -> "Matches":
        return self.filter(models.Q(status=Match.Status.SCHEDULED) | models.Q(outcome=Match.Outcome.LEVEL)).filter(
            tournament__status="in_progress"
        )

    def stuck(self) -> "Matches":
        return self.to_play().filter(room__status=Room.Status.LOBBY, room__arrive_by=None)

    def to_score(self, user: User) -> "Matches":
        """Those whose result no room will enter, and which this person does not play."""
        no_room = models.Q(room=None) | models.Q(outcome=Match.Outcome.LEVEL)
        due = self.to_play().exclude(starts_at__gt=clock.now())
        return due.filter(no_room).exclude(_has(user, RosterMember.objects.filter(user=user)))


class WithTeams(models.Manager["Match"]):
    """Whoever lists matches names them."""

    def get_queryset(self) -> models.QuerySet["Match"]:
        return super().get_queryset().select_related("team1", "team2")


class Match(Arranged):
    """Made once both players are known, and never given others: a correction cancels it and makes a new one."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", pgettext_lazy("match", "To play")
        COMPLETED = "completed", pgettext_lazy("match", "Completed")
        CANCELLED = "cancelled", pgettext_lazy("match", "Cancelled")

    class Outcome(models.TextChoices):
        PLAYED = "played", pgettext_lazy("match", "Played")
        LEVEL = "level", _("Level: needs a decisive score")
        FORFEIT = "forfeit", pgettext_lazy("match", "Forfeit")
        WALKOVER = "walkover", pgettext_lazy("match", "Walkover")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="matches", verbose_name=_("tournament"))
    round = models.ForeignKey(Round, models.PROTECT, related_name="matches", verbose_name=_("round"))
    # Its fixture in the format.
    key = models.CharField(max_length=24)
    bracket = models.CharField(max_length=12)
    stage = models.PositiveSmallIntegerField()
    # From 1. None outside a group stage.
    group = models.PositiveSmallIntegerField(null=True, blank=True)
    player1 = models.ForeignKey(USER, models.PROTECT, related_name="+")
    player2 = models.ForeignKey(USER, models.PROTECT, related_name="+")
    team1 = models.ForeignKey("teams.Team", models.PROTECT, null=True, blank=True, related_name="+")
    team2 = models.ForeignKey("teams.Team", models.PROTECT, null=True, blank=True, related_name="+")
    player1_score = models.IntegerField(null=True, blank=True)
    player2_score = models.IntegerField(null=True, blank=True)
    # Each game of a series, or the one game that a shoot-out decided, as `formats.series.GameScore` orders it.
    games = models.JSONField(default=list, blank=True)
    winner = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.SCHEDULED)
    outcome = models.CharField(_("outcome"), max_length=8, choices=Outcome, blank=True)
    entered_by = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    # The administrator who entered its result, or upheld it in a dispute.
    ruled_by = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    # How many results it has had. A report or a dispute is about one of them.
    revision = models.PositiveIntegerField(default=0)
    room = models.OneToOneField("live.Room", models.SET_NULL, null=True, blank=True, related_name="+")
    # When its room stops waiting for the players.
    wait_until = models.DateTimeField(null=True, blank=True)
    # Its date, or else the tournament's announced start if it exists before that.
    scheduled_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(_("deadline"))
    # A date so near that it waits for both captains, and the sides (0 or 1) that have agreed to it.
    proposed_at = models.DateTimeField(null=True, blank=True)
    agreed_by = models.JSONField(default=list, blank=True)
    # When the last reminder of its present date left.
    reminded_at = models.DateTimeField(null=True, blank=True)
    completed_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    objects = WithTeams.from_queryset(Matches)()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "key"], condition=~models.Q(status="cancelled"), name="one_match_per_fixture"
            )
        ]

    def __str__(self) -> str:
        return f"{self.entrant1} – {self.entrant2}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:match", args=[self.pk])

    @property
    def players(self) -> Pair:
        """The two players, or the two captains."""
        return self.player1_id, self.player2_id

    @property
    def entrant1(self) -> Entrant:
        return Entrant(self.player1, self.team1)

    @property
    def entrant2(self) -> Entrant:
        return Entrant(self.player2, self.team2)

    @property
    def entrants(self) -> tuple[Entrant, Entrant]:
        return self.entrant1, self.entrant2

    @property
    def winning_entrant(self) -> Entrant | None:
        return self.entrants[self.players.index(self.winner_id)] if self.winner_id else None

    @cached_property
    def members(self) -> list[RosterMember]:
        """Of both rosters, those who have left them included."""
        if not self.team1_id:
            return []
        load_members([self])
        return self.members

    @property
    def people(self) -> list[int]:
        """The ids of those who are told of it, and write in its chat."""
        return list(dict.fromkeys(person for player in self.players for person in self.people_with(player)))

    def people_with(self, player: int) -> list[int]:
        """One of `players`, then the rest of their roster."""
        mates = (each.user_id for each in self.members if each.entry.user_id == player and not each.left_at)
        return list(dict.fromkeys([player, *mates]))

    def roster_of(self, player: int) -> list[int]:
        """Those who may be lined up by this captain."""
        listed = (each for each in self.members if each.entry.user_id == player)
        return [each.user_id for each in listed if each.plays and not each.left_at]

    def side_of(self, user_id: int | None) -> int | None:
        """0 or 1, for a player, a captain, or someone who is or was on a roster."""
        if user_id not in self.players:
            user_id = next((each.entry.user_id for each in self.members if each.user_id == user_id), None)
        return None if user_id is None else self.players.index(user_id)

    def involves(self, user_id: int | None) -> bool:
        """Whether this person has a stake in it, and so may not score, referee or rule on it."""
        return self.side_of(user_id) is not None

    def admits(self, user_id: int | None) -> bool:
        """Whether its room would let this person in now: a sealed one keeps out spectators and coaches."""
        is_playing = (user_id in (player, *self.roster_of(player)) for player in self.players)
        return not self.pack_id or (user_id is not None and user_id == self.referee_id) or any(is_playing)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.SCHEDULED or self.needs_decisive_score

    @property
    def allows_draw(self) -> bool:
        return self.group is not None or self.tournament.draw_format.allows_draws

    @property
    def is_knock_out(self) -> bool:
        return self.group is None and self.tournament.is_knock_out

    @property
    def game_scores(self) -> list[GameScore]:
        return [GameScore(*game) for game in self.games]

    @property
    def needs_decisive_score(self) -> bool:
        return self.outcome == self.Outcome.LEVEL

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.due_at <= clock.now()

    @property
    def join_by(self) -> datetime:
        usual = (self.scheduled_at or self.created_at) + timedelta(minutes=self.tournament.no_show_minutes)
        return self.wait_until or usual

    @property
    def is_ahead(self) -> bool:
        """Its date has not come."""
        return self.starts_at is not None and self.starts_at > clock.now()

    @property
    def awaits_consent(self) -> bool:
        is_waiting = self.status == self.Status.SCHEDULED and not (self.room and self.room.started_at)
        return is_waiting and self.proposed_at is not None and self.proposed_at > clock.now()

    def is_late_at(self, moment: datetime) -> bool:
        return self.starts_at is not None and moment > self.tournament.clock_start(self.starts_at) + FORGIVEN_DELAY

    @property
    def is_stuck(self) -> bool:
        """Its room could not start, and has had no deadline since."""
        return self.room is not None and self.room.status == Room.Status.LOBBY and self.room.arrive_by is None

    @property
    def result(self) -> Result | None:
        """What was entered. A walkover is not: it follows from a departure."""
        if self.outcome in ("", self.Outcome.WALKOVER):
            return None
        first, second = self.player1_score, self.player2_score
        seat = self.players.index(self.winner_id) if self.winner_id else None
        return Result(seat, None if first is None or second is None else (first, second))

    @property
    def involves_organiser(self) -> bool:
        return any(map(self.involves, self.tournament.interested_ids))

    def opponent_of(self, user: User) -> User:
        return self.entrant_against(user).user

    def entrant_against(self, user: User) -> Entrant:
        return self.entrant2 if self.side_of(user.pk) == 0 else self.entrant1


def load_members(matches: Sequence[Match]) -> None:
    """Fills the `members` of a whole list in one query."""
    of_teams = [match for match in matches if match.team1_id]
    teams = {team for match in of_teams for team in (match.team1_id, match.team2_id)}
    wanted = {"entry__team__in": teams, "entry__tournament__in": {match.tournament_id for match in of_teams}}
    rosters = defaultdict(list)
    for member in RosterMember.objects.filter(has_entered("entry__"), **wanted).select_related("entry", "user"):
        rosters[member.entry.tournament_id, member.entry.user_id].append(member)
    for match in of_teams:
        found = [member for player in match.players for member in rosters[match.tournament_id, player]]
        # One who coaches a side and plays for the other is taken for a player.
        match.members = sorted(found, key=lambda member: not member.plays)
