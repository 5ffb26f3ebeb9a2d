"""Opens Duels through the API until the server refuses, then checks that those under way go on."""

import asyncio
import math
import os
import statistics
from collections.abc import Iterator
from unittest.mock import patch

from bench.figure import Figure, p99
from bench.live import on_a_new_site
from bench.live.clients import seat
from bench.live.pace import Duels
from bench.live.site import Site
from mindsoccer.live import pulse

DUELS_A_SECOND = 6
MOST_DUELS = 720
WATCHED_SECONDS = 10


def figures() -> Iterator[Figure]:
    with patch.dict(os.environ, DATABASE_URL="", REDIS_URL=""):
        yield from on_a_new_site(_fill_up)


async def _fill_up(site: Site) -> list[Figure]:
    # The tests' launcher turns the refusal off.
    site.run(f"from mindsoccer.live import pulse; pulse.SATURATED_WHEN_LATE_BY_MS = {pulse.SATURATED_WHEN_LATE_BY_MS}")
    games, tokens, full = Duels(site), site.tokens(2 * MOST_DUELS), asyncio.Event()

    async def open_duel(host: str, guest: str) -> None:
        status, body = await site.post("/api/games", host, {"mode": "duel", "options": {"rounds": 10}})
        if status == 429:
            full.set()
            return
        code = body["data"]["code"]
        await site.post(f"/api/games/{code}/join", guest)
        games.play(await seat(site, "page", (code, [host, guest]), games.log))
        await site.post(f"/api/games/{code}/start", host)

    async with asyncio.TaskGroup() as openings:
        while tokens and not full.is_set():
            openings.create_task(open_duel(tokens.pop(), tokens.pop()))
            await asyncio.sleep(1 / DUELS_A_SECOND)
        before = games.log.latencies_ms[-1000:]
    after = await games.latencies_over(WATCHED_SECONDS)
    running = len(games.clients) // 2
    lost = await games.stop()
    return [
        Figure("Duels under way when a new room is refused", running if full.is_set() else math.nan, "", at_least=200),
        Figure("Move to the rival's screen, the last 1,000 before that, p99", p99(before), "ms"),
        Figure(f"The same in the {WATCHED_SECONDS} s that follow, median", statistics.median(after), "ms"),
        Figure(f"The same in the {WATCHED_SECONDS} s that follow, p99", p99(after), "ms"),
        Figure("Events lost on the way", lost, "", at_most=0),
    ]
