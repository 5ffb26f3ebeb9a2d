"""Finished games must leave nothing behind in the server."""

import asyncio
import statistics
from collections.abc import Iterator
from itertools import pairwise

from bench.figure import Figure
from bench.live import on_sqlite
from bench.live.clients import Log, close_all, seat
from bench.live.site import Site

GAMES = 2000
AT_ONCE = 100


def figures() -> Iterator[Figure]:
    return on_sqlite(_over_finished_games)


async def _over_finished_games(site: Site) -> list[Figure]:
    """Each game is seated on page sockets, started, and then given up. The first half fills the bounded caches."""
    sizes = []
    for _ in range(GAMES // AT_ONCE):
        rooms = site.lobbies(AT_ONCE)
        pairs = await asyncio.gather(*(seat(site, "page", room, Log()) for room in rooms))
        site.start([code for code, _ in rooms])
        await close_all(site, [client for pair in pairs for client in pair])
        sizes.append(site.resident_kb())
    watched = sizes[len(sizes) // 2 - 1 :]
    halfway, last = watched[0], watched[-1]
    # The process takes one step of about 4 MB, at no fixed point, and none in the next 5,000 games. A leak goes on.
    *steps, _largest = sorted(after - before for before, after in pairwise(watched))
    name = f"Memory kept a game, from {GAMES // 2} games ({halfway / 1024:.0f} MB) to {GAMES} ({last / 1024:.0f} MB)"
    return [Figure(name, statistics.mean(steps) / AT_ONCE, "KB", at_most=2)]
