"""Knock-out brackets, filled to a power of two with empty seats, which fall to the top seeds as byes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tournaments.formats.base import N_, Merit, TournamentFormat
from tournaments.formats.fixtures import NOBODY, Bracket, Fixture, Record, Spot, settle
from tournaments.formats.seeding import bracket_order, rounds_for
from tournaments.formats.tables import TableRow


class KnockOut(TournamentFormat):
    allows_draws = False
    is_knock_out = True

    def merit(self, record: Record, fixtures: Sequence[Fixture], rows: dict[int, TableRow]) -> Merit:
        """How far each player went."""
        reach = dict.fromkeys(rows, 0)
        feeding = {key for fixture in fixtures for key in fixture.spot.after}
        for fixture in fixtures:
            for player in filter(None, fixture.players):
                won_a_last_match = player == fixture.winner and fixture.spot.key not in feeding
                reach[player] = max(reach[player], fixture.spot.reach + won_a_last_match)
        return {player: (value,) for player, value in reach.items()}

    def dependants(self, fixtures: Sequence[Fixture], of: Fixture) -> set[str]:
        found = {of.spot.key}
        for fixture in fixtures:
            if not found.isdisjoint(fixture.spot.after):
                found.add(fixture.spot.key)
        return found - {of.spot.key}

    def best_place(self, fixtures: Sequence[Fixture]) -> int:
        """A final that nobody won leaves no champion."""
        final = [fixture for fixture in fixtures if fixture.spot.bracket != Bracket.THIRD_PLACE][-1]
        return 1 if final.winner else 2


class SingleElimination(KnockOut):
    slug = "single_elimination"
    label = N_("Single elimination")
    own_terms: tuple[str, ...] = ("third_place_match",)

    def fixtures(self, record: Record) -> list[Fixture]:
        return single(record)

    def stage_name(self, players: int, bracket: Bracket, stage: int) -> str:
        if bracket == Bracket.THIRD_PLACE:
            return N_("Third-place match")
        by_rounds_left = {0: N_("Final"), 1: N_("Semi-finals"), 2: N_("Quarter-finals")}
        return by_rounds_left.get(rounds_for(players) - stage) or super().stage_name(players, bracket, stage)


class DoubleElimination(KnockOut):
    slug = "double_elimination"
    label = N_("Double elimination")
    main_title = N_("Winners' bracket")

    def fixtures(self, record: Record) -> list[Fixture]:
        return double(record)

    def stage_name(self, players: int, bracket: Bracket, stage: int) -> str:
        if bracket == Bracket.GRAND_FINAL:
            return N_("Grand final") if stage == 1 else N_("Grand final, replayed")
        return N_("Losers' round %(number)d") if bracket == Bracket.LOSERS else N_("Winners' round %(number)d")


class Feed(NamedTuple):
    """A player on the way to a fixture, and the fixture that they come from."""

    player: int | None
    origin: str = ""


def single(record: Record) -> list[Fixture]:
    return knock_out(record, record.seeds)


def knock_out(record: Record, seeds: Sequence[int | None], *, after_round: int = 0) -> list[Fixture]:
    """Single elimination between these seeds, of whom those that are None are not known yet."""
    rounds = _main_bracket(record, seeds, lambda stage: 2 * stage, after_round)
    fixtures = [fixture for stage in rounds for fixture in stage]
    if record.third_place and len(rounds) > 1:
        semi_finals = rounds[-2]
        pairs = _neighbours(_losers(semi_finals))
        fixtures += _stage(record, Bracket.THIRD_PLACE, 1, pairs, after_round + len(rounds), semi_finals[0].spot.reach)
    return fixtures


def double(record: Record) -> list[Fixture]:
    # A player has reached the stage of the losers' bracket that a defeat would lead to.
    main = _main_bracket(record, record.seeds, lambda stage: max(1, 2 * stage - 2))
    lower: list[list[Fixture]] = []

    def play(pairs: Iterable[tuple[Feed, Feed]]) -> list[Feed]:
        stage = len(lower) + 1
        lower.append(_stage(record, Bracket.LOSERS, stage, pairs, stage + 1, stage))
        return _winners(lower[-1])

    survivors = _losers(main[0])
    for index, stage in enumerate(main[1:]):
        survivors = play(_neighbours(survivors))
        survivors = play(zip(survivors, _crossed(_losers(stage), index), strict=True))

    number, reach = len(lower) + 2, 2 * len(main)
    fixtures = [fixture for stage in (*main, *lower) for fixture in stage]
    final = _stage(record, Bracket.GRAND_FINAL, 1, [(*_winners(main[-1]), *survivors)], number, reach)
    fixtures += final
    if final[0].loser and final[0].loser == final[0].players[0]:
        # The unbeaten player has now lost once, like the other.
        pairs = [(*_losers(final), *_winners(final))]
        fixtures += _stage(record, Bracket.GRAND_FINAL, 2, pairs, number + 1, reach + 2)
    return fixtures


def _main_bracket(
    record: Record, seeds: Sequence[int | None], reach: Callable[[int], int], after_round: int = 0
) -> list[list[Fixture]]:
    count = rounds_for(len(seeds))
    feeds = [Feed(seeds[number - 1] if number <= len(seeds) else NOBODY) for number in bracket_order(2**count)]
    rounds = []
    for stage in range(1, count + 1):
        rounds.append(_stage(record, Bracket.MAIN, stage, _neighbours(feeds), after_round + stage, reach(stage)))
        feeds = _winners(rounds[-1])
    return rounds


def _stage(
    record: Record, bracket: Bracket, stage: int, pairs: Iterable[tuple[Feed, ...]], number: int, reach: int
) -> list[Fixture]:
    fixtures = []
    for index, (first, second) in enumerate(pairs, 1):
        spot = Spot(f"{bracket}-{stage}-{index}", number, bracket, stage, (first.origin, second.origin), reach)
        fixtures.append(settle(record, spot, first.player, second.player, allows_draw=KnockOut.allows_draws))
    return fixtures


def _crossed(dropping: list[Feed], turn: int) -> list[Feed]:
    """Sends those who drop to the far side of the losers' bracket, so that rematches come as late as possible."""
    half = len(dropping) // 2
    return dropping[::-1] if turn % 2 == 0 else dropping[:half][::-1] + dropping[half:][::-1]


def _neighbours(feeds: list[Feed]) -> list[tuple[Feed, Feed]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))


def _winners(stage: list[Fixture]) -> list[Feed]:
    return [Feed(fixture.winner, fixture.spot.key) for fixture in stage]


def _losers(stage: list[Fixture]) -> list[Feed]:
    return [Feed(fixture.loser, fixture.spot.key) for fixture in stage]
