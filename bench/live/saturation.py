"""Opens more Duels through the API, ever faster, until the server refuses. Those under way must go on."""

import asyncio
import math
import statistics
import time

from bench.figure import Figure, p99
from bench.live.clients import seat
from bench.live.pace import Duels
from mindsoccer.realtime import backlog

# Openings a second: at first about what replaces the Duels that end, then one more at each step.
FIRST_RATE = 2
STEP_SECONDS = 8
MOST_SECONDS = 90
WATCHED_SECONDS = 10


async def fill_up(games: Duels) -> list[Figure]:
    site, full = games.site, asyncio.Event()
    # The tests' launcher turns the refusal off.
    limit = "from mindsoccer.realtime import backlog; backlog.LATE_SECONDS, backlog.MOST_BUSY = map(float, {})"
    site.run(limit.format((backlog.LATE_SECONDS, backlog.MOST_BUSY)))

    async def open_duel(host: str, guest: str) -> None:
        status, body = await site.post("/api/games", host, {"mode": "duel", "options": {"rounds": 10}})
        if status == 429:
            full.set()
            return
        code = body["data"]["code"]
        await site.post(f"/api/games/{code}/join", guest)
        games.play(await seat(site, "page", (code, [host, guest]), games.log))
        await site.post(f"/api/games/{code}/start", host)

    began, first_step = time.monotonic(), asyncio.create_task(games.latencies_over(STEP_SECONDS))
    async with asyncio.TaskGroup() as openings:
        while not full.is_set() and (elapsed := time.monotonic() - began) < MOST_SECONDS:
            rate = FIRST_RATE + elapsed // STEP_SECONDS
            openings.create_task(open_duel(games.spare_tokens.pop(), games.spare_tokens.pop()))
            await asyncio.sleep(1 / rate)
        before = games.log.latencies_ms[-300:]
    at_first, after = await first_step, await games.latencies_over(WATCHED_SECONDS)
    site.run(limit.format(("inf", "inf")))
    running = len(games.clients) // 2 if full.is_set() else math.nan
    return [
        Figure(
            f"Move to the rival's screen, with {FIRST_RATE} more Duels opening a second, p99 of {len(at_first)}",
            p99(at_first),
            "ms",
            at_most=150,
        ),
        Figure(f"Duels under way at the first refusal, with {rate:.0f} opening a second", running, "", at_least=200),
        Figure("Move to the rival's screen, the last 300 before that, p99", p99(before), "ms"),
        Figure(f"The same in the next {WATCHED_SECONDS} s, median", statistics.median(after), "ms"),
        Figure(f"The same in the next {WATCHED_SECONDS} s, p99", p99(after), "ms"),
        Figure("Events lost on the way", await games.lost(), "", at_most=0),
        Figure(f"Moves refused on the way, of {games.log.moves}", games.log.refused, "", at_most=0),
    ]
