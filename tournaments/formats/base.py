"""What a format answers. Its texts are English, and are translated where they are shown."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from tournaments.formats.fixtures import Bracket, Fixture, Record
from tournaments.formats.tables import TableRow

MOST_PLAYERS = 256
# By player. The higher ranks first, and equals share a place.
Merit = dict[int, tuple[int, ...]]


def N_(text: str) -> str:  # noqa: N802  The name that gettext's tools look for.
    return text


class TournamentFormat(ABC):
    # Stored with each tournament, and shown by the API.
    slug: str
    label: str
    least_players, most_players = 2, MOST_PLAYERS
    # Otherwise a level match waits for a decisive score.
    allows_draws: bool
    # Losers go out, later matches depend only on who won, and pages draw a tree instead of rounds and a table.
    is_knock_out: bool
    # A group stage comes first. Its matches may be drawn and put nobody out, whatever the two flags above say.
    has_groups = False
    # The terms that mean something in this format only.
    own_terms: tuple[str, ...] = ()
    # Over the main tree, where there is another.
    main_title = ""

    @abstractmethod
    def fixtures(self, record: Record) -> list[Fixture]:
        """Who meets whom, as far as it is known. Each comes after those that it depends on."""

    @abstractmethod
    def merit(self, record: Record, fixtures: Sequence[Fixture], rows: dict[int, TableRow]) -> Merit:
        """How players are ranked. It may fill in the rows' `tie_break`."""

    def remember(self, record: Record) -> Record:
        """Adds to the record what has just been decided, and could not be derived from it later."""
        return record

    def round_count(self, players: int, fixtures: Sequence[Fixture]) -> int:
        """With those that are not paired yet."""
        return max(fixture.spot.round for fixture in fixtures)

    def dependants(self, fixtures: Sequence[Fixture], of: Fixture) -> set[str]:
        """The keys of the fixtures whose players might change with this one's result."""
        return set()

    def goalless(self, record: Record) -> Collection[int]:
        """The players against whom goals do not count."""
        return ()

    def best_place(self, fixtures: Sequence[Fixture]) -> int:
        """The place of whoever ranks highest, once every fixture is decided."""
        return 1

    def stage_name(self, players: int, bracket: Bracket, stage: int) -> str:
        """It may hold `%(number)d`, for the stage."""
        return N_("Round %(number)d")


class League(TournamentFormat):
    """Nobody goes out. Points rank the players, then a tie-break, goal difference and goals."""

    allows_draws = True
    is_knock_out = False
    tie_break_heading: str
    tie_break_help: str

    @abstractmethod
    def tie_break(self, row: TableRow, rows: dict[int, TableRow]) -> int: ...

    def merit(self, record: Record, fixtures: Sequence[Fixture], rows: dict[int, TableRow]) -> Merit:
        for row in rows.values():
            row.tie_break = self.tie_break(row, rows)
        return {row.player: (row.points, row.tie_break, row.goal_difference, row.goals_for) for row in rows.values()}
