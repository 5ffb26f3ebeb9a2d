"""Knock-out brackets, filled to a power of two with empty seats, which fall to the top seeds as byes."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.formats.fixtures import NOBODY, Bracket, Fixture, Record, Spot, settle
from tournaments.formats.seeding import bracket_order, rounds_for


class Feed(NamedTuple):
    """A player on the way to a fixture, and the fixture that they come from."""

    player: int | None
    origin: str = ""


def single(record: Record) -> list[Fixture]:
    rounds = _main_bracket(record)
    fixtures = [fixture for stage in rounds for fixture in stage]
    if record.third_place and len(rounds) > 1:
        semi_finals = rounds[-2]
        pairs = _neighbours(_losers(semi_finals))
        fixtures += _stage(record, Bracket.THIRD_PLACE, 1, pairs, len(rounds), semi_finals[0].spot.reach)
    return fixtures


def double(record: Record) -> list[Fixture]:
    main = _main_bracket(record)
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


def _main_bracket(record: Record) -> list[list[Fixture]]:
    seeds, count = record.seeds, rounds_for(len(record.seeds))
    feeds = [Feed(seeds[number - 1] if number <= len(seeds) else NOBODY) for number in bracket_order(2**count)]
    rounds = []
    for stage in range(1, count + 1):
        # In double elimination, this is the stage of the losers' bracket that a defeat here leads to.
        reach = 2 * stage if record.format == "single_elimination" else max(1, 2 * stage - 2)
        rounds.append(_stage(record, Bracket.MAIN, stage, _neighbours(feeds), stage, reach))
        feeds = _winners(rounds[-1])
    return rounds


def _stage(
    record: Record, bracket: Bracket, stage: int, pairs: Iterable[tuple[Feed, ...]], number: int, reach: int
) -> list[Fixture]:
    fixtures = []
    for index, (first, second) in enumerate(pairs, 1):
        spot = Spot(f"{bracket}-{stage}-{index}", number, bracket, stage, (first.origin, second.origin), reach)
        fixtures.append(settle(record, spot, first.player, second.player))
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
