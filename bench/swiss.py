"""Plays a 256-player Swiss with seeded results, and reports its slowest pairing."""

import time
from collections.abc import Iterator
from random import Random

from bench.figure import Figure
from tournaments.formats.fixtures import Fixture, Record, Result, Spot, State
from tournaments.formats.seeding import rounds_for
from tournaments.formats.swiss import pair_next_round

PLAYERS = 256


def figures() -> Iterator[Figure]:
    lots = Random(1)
    record = Record("swiss", range(1, PLAYERS + 1))
    played: list[Fixture] = []
    slowest = 0.0
    for number in range(1, rounds_for(PLAYERS) + 1):
        began = time.process_time()
        pairs = pair_next_round(record, played)
        slowest = max(slowest, time.process_time() - began)
        assert len(pairs) == PLAYERS // 2
        for pair in pairs:
            played.append(Fixture(Spot("", number), pair, State.ENTERED, Result.of(*lots.choices(range(4), k=2))))
    yield Figure(f"Swiss pairing, {PLAYERS} players, slowest round (CPU)", slowest, "s", at_most=0.5)
