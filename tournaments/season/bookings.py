"""What the calendar says of each fixture, whether or not its match exists yet."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from mindsoccer.hosting.prepared import Prepared
from tournaments.formats.fixtures import Fixture
from tournaments.models import Booking, Match, Matchday, Tournament

NO_MATCHDAY, NO_BOOKING = Matchday(), Booking()

_matchdays = Prepared(lambda pk: Matchday.objects.filter(tournament=pk).select_related("pack"))
_bookings = Prepared(lambda pk: Booking.objects.filter(tournament=pk))


class Arrangement(NamedTuple):
    """Named like the fields of a match that hold it."""

    starts_at: datetime | None = None
    venue: str = ""
    referee_id: int | None = None
    pack_id: int | None = None
    on_paper: bool = False

    @classmethod
    def of(cls, match: Match) -> "Arrangement":
        return cls(*(getattr(match, name) for name in cls._fields))


class Bookings:
    """A tournament's calendar, in two queries."""

    def __init__(self, tournament: Tournament) -> None:
        self.matchdays = {day.round_number: day for day in _matchdays.under("tournament", tournament)}
        self.bookings = {(each.round_number, each.position): each for each in _bookings.under("tournament", tournament)}

    def matchday(self, number: int) -> Matchday:
        return self.matchdays.get(number) or Matchday(round_number=number)

    def arrangement(self, number: int, position: int) -> Arrangement:
        day, own = self.matchdays.get(number, NO_MATCHDAY), self.bookings.get((number, position), NO_BOOKING)
        return Arrangement(
            own.starts_at or day.starts_at, own.venue, own.referee_id, own.pack_id or day.pack_id, own.on_paper
        )

    def by_key(self, fixtures: Iterable[Fixture]) -> dict[str, Arrangement]:
        """For all the fixtures of a draw, in its order."""
        positions: Counter[int] = Counter()
        found = {}
        for spot in (fixture.spot for fixture in fixtures):
            positions[spot.round] += 1
            found[spot.key] = self.arrangement(spot.round, positions[spot.round])
        return found
