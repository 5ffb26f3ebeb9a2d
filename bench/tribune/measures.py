"""The halls take turns, so that a change in the machine's speed hits them alike."""

import asyncio
from statistics import mean, median

from bench.figure import Figure, p99
from bench.live.beside import DUELS, ten_duels
from bench.live.site import Site
from bench.tribune.halls import Hall, Played, bare_hall, real_hall

FULL, SMALL = 500, 50
# In each turn, after one that is not counted. The full hall has a single turn, twice as long.
QUESTIONS = 2
ANSWERING_SECONDS = 3
STAMPEDES = 5
SECONDS_BETWEEN_STAMPEDES = 1.5


async def a_full_hall(site: Site) -> list[Figure]:
    small, frames = await _small_turn(site)
    bare = await _bare_turn(site, frames)
    hall, seconds_to_enter = await real_hall(site, FULL, 1 + 2 * QUESTIONS + STAMPEDES)
    full = await _play(hall, 2 * QUESTIONS)
    stampedes = await _stampedes(site, hall)
    bare += await _bare_turn(site, frames)
    small += (await _small_turn(site))[0]

    name, receipts = f"Tribune of {FULL}", [ms for played in full for ms in played.receipts_ms]
    close, bare_close = (median(played.last_result_ms for played in turn) for turn in (full, bare))
    slowest_close = max(played.last_result_ms for played in full)
    cpu, bare_cpu, small_cpu = (mean(played.cpu_ms_a_player for played in turn) for turn in (full, bare, small))
    return [
        Figure(f"{name}: its guests get in from one address", seconds_to_enter, "s", at_most=120),
        Figure(f"{name}: answer to its acknowledgement, p99 of {len(receipts)}", p99(receipts), "ms", at_most=150),
        Figure(f"{name}: the close to the last result, slowest of {len(full)}", slowest_close, "ms", at_most=1000),
        Figure(f"The same, median: {close:.0f} ms, bare {bare_close:.0f} ms", close / bare_close, "times", at_most=5),
        Figure(
            f"{name}: CPU a player and question, {cpu:.2f} ms, bare {bare_cpu:.2f} ms",
            cpu / bare_cpu,
            "times",
            at_most=3,
        ),
        Figure(f"The same, against {small_cpu:.2f} ms with {SMALL} players", cpu / small_cpu, "times", at_most=1.3),
        *stampedes,
    ]


async def _play(hall: Hall, questions: int) -> list[Played]:
    return [await hall.play(over_seconds=ANSWERING_SECONDS) for _ in range(1 + questions)][1:]


async def _small_turn(site: Site) -> tuple[list[Played], dict[str, str]]:
    """Also returns a phone's frames, for the bare consumer to send."""
    hall, _seconds = await real_hall(site, SMALL, 1 + QUESTIONS)
    played = await _play(hall, QUESTIONS)
    await hall.close()
    return played, hall.phones[0].frames


async def _bare_turn(site: Site, frames: dict[str, str]) -> list[Played]:
    hall = await bare_hall(site, FULL, frames)
    played = await _play(hall, QUESTIONS)
    await hall.close()
    return played


async def _stampedes(site: Site, hall: Hall) -> list[Figure]:
    """Everyone answers in the same instant, while Duels are played beside them."""
    receipts = []
    async with ten_duels(site) as log:
        for _ in range(STAMPEDES):
            await asyncio.sleep(SECONDS_BETWEEN_STAMPEDES)
            receipts += (await hall.play(over_seconds=0)).receipts_ms
        moves = log.latencies_ms.copy()
        await asyncio.gather(*(phone.close() for phone in (hall.host, *hall.phones)))
    stored = site.run(f"""
        from games.tribune.models import Answer
        result = Answer.objects.filter(round__room__code={hall.code!r}).count()
    """)
    lost = FULL * hall.asked - stored + sum(phone.refused for phone in hall.phones)
    name = f"All {FULL} in the same instant"
    return [
        Figure(f"{name}: answers lost or refused", lost, "", at_most=0),
        Figure(f"{name}: answer to its acknowledgement, p99", p99(receipts), "ms"),
        Figure(f"{name}: a move in {DUELS} Duels beside them, p99 of {len(moves)}", p99(moves), "ms", at_most=300),
    ]
