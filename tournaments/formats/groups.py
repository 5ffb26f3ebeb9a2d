"""Groups, each a round robin, whose best go on to a single-elimination bracket."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tournaments.formats import round_robin
from tournaments.formats.base import N_, Merit
from tournaments.formats.elimination import SingleElimination, knock_out
from tournaments.formats.fixtures import NOBODY, Bracket, Fixture, Record, Spot
from tournaments.formats.group_draw import deal, layout_for
from tournaments.formats.seeding import bracket_order, rounds_for
from tournaments.formats.tables import TableRow, tally

LEAGUE = round_robin.RoundRobin()


@dataclass(frozen=True)
class GroupTable:
    # From 1.
    number: int
    # Best first. A row's place is its rank in the group.
    rows: list[TableRow]
    # Those who go through, or would if the groups ended now.
    through: list[int]


class GroupsThenKnockOut(SingleElimination):
    slug = "groups_then_knock_out"
    label = N_("Groups, then knock-out")
    least_players = 4
    has_groups = True
    own_terms = ("groups", "qualifiers", "legs", "third_place_match")
    tie_break_heading, tie_break_help = LEAGUE.tie_break_heading, LEAGUE.tie_break_help

    def remember(self, record: Record) -> Record:
        if not record.groups:
            layout = layout_for(len(record.seeds), len(record.seeds))
            record = replace(record, groups=deal(record.seeds, layout.groups), qualifiers=layout.qualifiers)
        if record.departures_at_draw is None and all(fixture.decided for fixture in _group_stage(record)):
            record = replace(record, departures_at_draw=len(record.left))
        return record

    def fixtures(self, record: Record) -> list[Fixture]:
        record = self.remember(record)
        stage = _group_stage(record)
        places = sum(min(record.qualifiers, len(members)) for members in record.groups)
        size = 2 ** rounds_for(places)
        is_drawn = record.departures_at_draw is not None
        seeds: Sequence[int | None] = (
            seed_qualifiers(record, tables(record, stage), size) if is_drawn else [None] * places
        )
        # Of three, the one beaten semi-finalist is third without a match.
        rest = replace(record, third_place=record.third_place and places > 3)
        return stage + knock_out(rest, seeds, after_round=stage[-1].spot.round)

    def merit(self, record: Record, fixtures: Sequence[Fixture], rows: dict[int, TableRow]) -> Merit:
        """Qualifiers by how far they went, then the others by their rank in their group."""
        bracket = [fixture for fixture in fixtures if not fixture.spot.group]
        reach = super().merit(record, bracket, rows)
        is_drawn = record.departures_at_draw is not None
        merit: Merit = {}
        for table in tables(record, fixtures):
            for row in table.rows:
                rows[row.player].points, rows[row.player].tie_break = row.points, row.tie_break
                rank = row.place if row.player in table.through else max(row.place, record.qualifiers + 1)
                merit[row.player] = (1, *reach[row.player]) if is_drawn and row.player in table.through else (0, -rank)
        return merit

    def dependants(self, fixtures: Sequence[Fixture], of: Fixture) -> set[str]:
        """Qualifiers are seeded across the groups, so any group's result may move the whole bracket."""
        if of.spot.group:
            return {fixture.spot.key for fixture in fixtures if not fixture.spot.group}
        return super().dependants(fixtures, of)

    def goalless(self, record: Record) -> Collection[int]:
        return _gone(record)

    def stage_name(self, players: int, bracket: Bracket, stage: int) -> str:
        """`players` counts the qualifiers."""
        if bracket == Bracket.GROUP:
            return N_("Matchday %(number)d")
        if bracket == Bracket.MAIN and rounds_for(players) - stage > 2:
            return N_("Knock-out round %(number)d")
        return super().stage_name(players, bracket, stage)


def tables(record: Record, fixtures: Iterable[Fixture]) -> list[GroupTable]:
    """Empty in a format without groups."""
    played = defaultdict(list)
    for fixture in fixtures:
        played[fixture.spot.group].append(fixture)
    return [_table(record, number, members, played[number]) for number, members in enumerate(record.groups, 1)]


def seed_qualifiers(record: Record, finished: Sequence[GroupTable], size: int) -> list[int]:
    """By seed in a bracket of `size`. A runner-up takes the best seed left in the half opposite its group's winner."""
    first_seed = {player: number for number, player in enumerate(record.seeds)}

    def strength(row: TableRow) -> tuple[int, Fraction, Fraction, int]:
        points, goals = Fraction(row.points, row.matches), Fraction(row.goal_difference, row.matches)
        return row.place, -points, -goals, first_seed[row.player]

    top_half = set(bracket_order(size)[: size // 2])
    group_winner = {table.through[1]: table.through[0] for table in finished if len(table.through) > 1}
    free, taken = list(range(1, size + 1)), dict[int, int]()
    for row in sorted((row for table in finished for row in table.rows[: len(table.through)]), key=strength):
        rival = taken[group_winner[row.player]] if row.player in group_winner else None
        taken[row.player] = next(seed for seed in free if rival is None or (seed in top_half) != (rival in top_half))
        free.remove(taken[row.player])
    by_seed = {seed: player for player, seed in taken.items()}
    return [by_seed.get(seed, NOBODY) for seed in range(1, size + 1)]


def _gone(record: Record) -> Sequence[int]:
    """Whoever leaves after the draw changes nothing in the groups."""
    return record.left[: record.departures_at_draw]


def _table(record: Record, number: int, members: Sequence[int], fixtures: Sequence[Fixture]) -> GroupTable:
    gone = _gone(record)
    rows = tally(members, fixtures, goalless=gone)
    merit = {player: (player not in gone, *each) for player, each in LEAGUE.merit(record, fixtures, rows).items()}
    # The members are in seed order, which the sort keeps among equals.
    ranked = sorted(rows.values(), key=lambda row: merit[row.player], reverse=True)
    through = [row.player for row in ranked[: record.qualifiers] if row.player not in gone]
    for index, row in enumerate(ranked):
        is_level = index > len(through) and merit[row.player] == merit[ranked[index - 1].player]
        row.place = ranked[index - 1].place if is_level else index + 1
    return GroupTable(number, ranked, through)


def _group_stage(record: Record) -> list[Fixture]:
    fixtures = []
    for group, members in enumerate(record.groups, 1):

        def spot(number: int, index: int, first: int, group: int = group) -> Spot:
            return Spot(f"group-{group}-{number}-{index}", number, Bracket.GROUP, number, group=group)

        fixtures += round_robin.all_play_all(record, members, spot)
    return sorted(fixtures, key=lambda fixture: fixture.spot.round)
