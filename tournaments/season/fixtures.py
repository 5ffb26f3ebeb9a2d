"""Every fixture of a tournament with its date, venue and referee: what pages, feeds and the organiser's verbs read."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils.translation import gettext as _

from games.packs.models import Pack
from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room
from tournaments.lifecycle.bracket_state import entries_in
from tournaments.lifecycle.planning import PlannedFixture, PlannedRound, plan_of
from tournaments.models import Entrant, Match, Registration, Tournament
from tournaments.season.bookings import Arrangement, Bookings

_matches = Prepared(
    lambda pk: (
        Match.objects.filter(tournament=pk)
        .current()
        .select_related("player1", "player2", "winner", "room")
        .defer("room__state")
    )
)


@dataclass
class Fixture:
    round_number: int
    position: int
    name: str
    group: int | None
    # None for a seat that the draw or a result has yet to fill.
    entries: tuple[Registration | None, Registration | None]
    match: Match | None
    arrangement: Arrangement
    referee: User | None = None
    # What `clashes.flag` found wrong with it.
    flags: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if any(self.entries):
            return " – ".join(str(entry or _("To be decided")) for entry in self.entries)
        return _("Match %(number)d") % {"number": self.position}

    @property
    def entrants(self) -> list[Entrant | None]:
        return [entry.entrant if entry else None for entry in self.entries]

    @property
    def starts_at(self) -> datetime | None:
        return self.arrangement.starts_at

    @property
    def venue(self) -> str:
        return self.arrangement.venue

    @property
    def is_over(self) -> bool:
        return self.match is not None and self.match.status != Match.Status.SCHEDULED

    @property
    def has_begun(self) -> bool:
        room = self.match and self.match.room
        return self.is_over or bool(room and room.status in (Room.Status.PLAYING, Room.Status.FINISHED))


@dataclass
class CalendarRound:
    number: int
    name: str
    starts_at: datetime | None
    pack: Pack | None
    fixtures: list[Fixture]
    flags: list[str] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return all(fixture.is_over for fixture in self.fixtures)

    @property
    def has_begun(self) -> bool:
        """A walkover is not play: it can be known weeks ahead."""
        played = (each for each in self.fixtures if each.match and each.match.outcome != Match.Outcome.WALKOVER)
        return any(fixture.has_begun for fixture in played)

    @property
    def by_date(self) -> list[Fixture]:
        return sorted(self.fixtures, key=lambda each: each.starts_at.timestamp() if each.starts_at else 0)


def rounds_of(tournament: Tournament) -> list[CalendarRound]:
    """While registration is open, those of a full house. Opponents are named once the draw is made."""
    bookings = Bookings(tournament)
    entries = {entry.user_id: entry for entry in entries_in.under("tournament", tournament)}
    matches = {match.key: match for match in _matches.under("tournament", tournament)}
    size = len(entries) if tournament.actual_start_date else tournament.max_participants

    def fixture(planned: PlannedFixture) -> Fixture:
        match, (first, second) = matches.get(planned.key or ""), planned.players
        sides = entries.get(first or 0), entries.get(second or 0)
        arrangement = Arrangement.of(match) if match else bookings.arrangement(planned.round, planned.position)
        return Fixture(planned.round, planned.position, planned.name, planned.group, sides, match, arrangement)

    rounds = []
    for planned in plan_of(tournament, full_house=True):
        day = bookings.matchday(planned.number)
        fixtures = [fixture(each) for each in planned.fixtures or _unpaired(tournament, planned, size)]
        if fixtures:
            rounds.append(CalendarRound(planned.number, planned.name, day.starts_at, day.pack, fixtures))
    named = [each for each in all_in(rounds) if each.arrangement.referee_id]
    referees = User.objects.in_bulk({each.arrangement.referee_id for each in named})
    for each in named:
        each.referee = referees[each.arrangement.referee_id]
    return rounds


def all_in(rounds: list[CalendarRound]) -> list[Fixture]:
    return [fixture for round_ in rounds for fixture in round_.fixtures]


def find_round(rounds: list[CalendarRound], number: int) -> CalendarRound:
    for round_ in rounds:
        if round_.number == number:
            return round_
    raise NotFound(_("This tournament has no round %(number)d.") % {"number": number})


def _unpaired(tournament: Tournament, round_: PlannedRound, size: int) -> list[PlannedFixture]:
    """A Swiss round can be booked before anyone knows who plays in it. An empty knock-out round is all byes."""
    if tournament.is_knock_out or tournament.draw_format.has_groups or tournament.is_finished:
        return []
    first = PlannedFixture(round_.number, 1, round_.name, None, None, (None, None))
    return [replace(first, position=position) for position in range(1, size // 2 + 1)]
