"""Everyone meets everyone, by the circle method. A round opens when those before it are over, or on its date."""

from collections.abc import Callable, Collection, Sequence

from tournaments.formats.base import N_, League
from tournaments.formats.fixtures import NOBODY, Fixture, Pair, Record, Spot, State, settle
from tournaments.formats.tables import TableRow

MOST_PLAYERS = 33


class RoundRobin(League):
    slug = "round_robin"
    label = N_("Round robin")
    most_players = MOST_PLAYERS
    own_terms = ("legs",)
    tie_break_heading = N_("H2H")
    tie_break_help = N_("Ties break on the points won between the tied players (H2H),")

    def fixtures(self, record: Record) -> list[Fixture]:
        return draw(record)

    def tie_break(self, row: TableRow, rows: dict[int, TableRow]) -> int:
        return sum(taken for opponent, taken in row.points_against.items() if rows[opponent].points == row.points)

    def goalless(self, record: Record) -> Collection[int]:
        """Only some met a leaver in time to score against them."""
        return () if record.rules.goals_against_leavers_count else record.left


def draw(record: Record) -> list[Fixture]:
    return all_play_all(record, record.seeds, lambda number, _, first: Spot(f"{number}-{first}", number, stage=number))


def all_play_all(record: Record, players: Sequence[int], spot: Callable[[int, int, int], Spot]) -> list[Fixture]:
    """`spot` places a fixture, given its round, its position in that round, and its first player."""
    fixtures: list[Fixture] = []
    is_up_to_date = True
    for number, pairs in enumerate(_rounds(players, record.legs), 1):
        spots = [(spot(number, index, pair[0]), pair) for index, pair in enumerate(pairs, 1)]
        is_open = is_up_to_date or number in record.open_rounds or spots[0][0].key in record.opened
        stage = [settle(record, each, *pair) if is_open else Fixture(each, pair, State.WAITING) for each, pair in spots]
        is_up_to_date = is_up_to_date and all(fixture.decided for fixture in stage)
        fixtures += stage
    return fixtures


def _rounds(players: Sequence[int], legs: int) -> list[list[Pair]]:
    """The second leg repeats the first, with each pair the other way round."""
    circle = [*players, *[NOBODY] * (len(players) % 2)]
    rounds = []
    for _ in range(len(circle) - 1):
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        rounds.append([pair for pair in pairs if NOBODY not in pair])
        circle.insert(1, circle.pop())
    return rounds + [[(away, home) for home, away in pairs] for pairs in rounds] * (legs - 1)
