"""Who meets whom, who finishes where and who wins what. Everything is derived from a `Record`; nothing is stored."""

from dataclasses import dataclass
from functools import cached_property

from tournaments.formats.base import TournamentFormat
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.fixtures import Bracket, Fixture, Record
from tournaments.formats.groups import GroupsThenKnockOut, GroupTable, tables
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss

# Every format, in the order in which forms offer them.
FORMATS: dict[str, TournamentFormat] = {
    each.slug: each for each in (SingleElimination(), DoubleElimination(), RoundRobin(), Swiss(), GroupsThenKnockOut())
}
# Two views of that table, for programs that import them.
DRAWS = {slug: each.fixtures for slug, each in FORMATS.items()}
KNOCK_OUT = tuple(slug for slug, each in FORMATS.items() if each.is_knock_out)


@dataclass(frozen=True)
class Draw:
    record: Record
    # Each comes after those that it depends on.
    fixtures: tuple[Fixture, ...]

    @property
    def format(self) -> TournamentFormat:
        return FORMATS[self.record.format]

    @property
    def finished(self) -> bool:
        return all(fixture.decided for fixture in self.fixtures)

    @cached_property
    def group_tables(self) -> list[GroupTable]:
        return tables(self.record, self.fixtures)

    @property
    def qualified(self) -> list[int | None]:
        """The seats of the knock-out's first round, from top to foot. None while the groups are being played."""
        first = [each for each in self.fixtures if (each.spot.bracket, each.spot.stage) == (Bracket.MAIN, 1)]
        return [player for fixture in first for player in fixture.players]

    def fixture(self, key: str) -> Fixture:
        return next(fixture for fixture in self.fixtures if fixture.spot.key == key)

    def dependants(self, key: str) -> set[str]:
        """The fixtures whose players might change with this one's result."""
        return self.format.dependants(self.fixtures, self.fixture(key))

    def knocks_out(self, key: str, player: int) -> bool:
        """Whether this fixture was the end of the player's tournament."""
        fixture = self.fixture(key)
        if not self.format.is_knock_out or fixture.spot.group or not fixture.decided or fixture.winner == player:
            return False
        return not any(key in later.spot.after and player in later.players for later in self.fixtures)

    def may_correct(self, key: str) -> bool:
        return self.dependants(key).isdisjoint(self.record.results)


def draw(record: Record) -> Draw:
    format_ = FORMATS[record.format]
    record = format_.remember(record)
    return Draw(record, tuple(format_.fixtures(record)))
