"""Swiss rounds. Each is one matching over everyone and the bye, since pairing from the top can get stuck."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import rustworkx

from tournaments.formats.base import N_, League
from tournaments.formats.fixtures import NOBODY, Fixture, Pair, Record, Spot, settle
from tournaments.formats.seeding import rounds_for
from tournaments.formats.tables import TableRow, tally

# One point of difference between opponents outweighs all preferences about seeds together.
POINT_COST = 10**6
# The bye's moving one line up the table outweighs all differences of points together.
BYE_COST = 10**12


class Swiss(League):
    slug = "swiss"
    label = N_("Swiss system")
    tie_break_heading = N_("Opp.")
    tie_break_help = N_("A bye is 3. Ties break on the opponents' points (Opp.),")

    def fixtures(self, record: Record) -> list[Fixture]:
        return draw(record)

    def tie_break(self, row: TableRow, rows: dict[int, TableRow]) -> int:
        return sum(rows[opponent].points for opponent in row.points_against)

    def round_count(self, players: int, fixtures: Sequence[Fixture]) -> int:
        return rounds_for(players)

    def dependants(self, fixtures: Sequence[Fixture], of: Fixture) -> set[str]:
        return {fixture.spot.key for fixture in fixtures if fixture.spot.round > of.spot.round}


def draw(record: Record) -> list[Fixture]:
    fixtures: list[Fixture] = []
    for number in range(1, rounds_for(len(record.seeds)) + 1):
        if number <= len(record.paired):
            pairs = record.paired[number - 1]
        elif not record.is_over and all(fixture.decided for fixture in fixtures):
            pairs = pair_next_round(record, fixtures)
        else:
            break
        fixtures += [settle(record, Spot(f"{number}-{pair[0]}", number, stage=number), *pair) for pair in pairs]
    return fixtures


def pair_next_round(record: Record, played: Sequence[Fixture]) -> list[Pair]:
    """Leaders first and the bye last; empty when no pairing avoids a rematch or a second bye."""
    lines = tally(record.seeds, played)
    players = sorted((player for player in record.seeds if player not in record.left), key=lambda p: -lines[p].points)
    if len(players) < 2:
        return []
    points = [lines[player].points for player in players]
    met = {frozenset(fixture.players) for fixture in played}
    if len(players) % 2:
        players.append(NOBODY)
    # Within a group on equal points the best seed meets the worst, leaving out whoever is due the bye.
    groups = [*points, points[-1]][: len(players)]
    sizes = Counter(groups[:-2] if NOBODY in players and record.rules.bye_to_lowest_seed else groups)
    mirror = [2 * groups.index(group) + sizes[group] - 1 - index for index, group in enumerate(groups)]

    def cost(high: int, low: int) -> int:
        if players[low] == NOBODY and record.rules.bye_to_lowest_seed:
            return (low - high) * BYE_COST
        # The bye counts as an opponent far below the table, so that it falls to the fewest points.
        gap = groups[high] - groups[low] + (100 if players[low] == NOBODY else 0)
        return gap * gap * POINT_COST + abs(mirror[high] - low)

    allowed = [
        (high, low, cost(high, low))
        for high, low in combinations(range(len(players)), 2)
        if frozenset((players[high], players[low])) not in met
    ]
    dearest = max((edge[2] for edge in allowed), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from(allowed)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda price: dearest + 1 - price)
    if 2 * len(matching) < len(players):
        return []
    pairs = [(players[high], players[low]) for high, low in sorted(map(sorted, matching))]
    return sorted(pairs, key=lambda pair: pair[1] == NOBODY)
