"""Ten Duels that play on beside whatever else is measured."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from bench.figure import Figure, p99
from bench.live.clients import PATIENCE_SECONDS, Client, Log, close_all, seat
from bench.live.site import Seating, Site

DUELS = 10
QUESTIONS = 10
# No game's questions take less at this pace.
SHORTEST_GAME_SECONDS = 12


@asynccontextmanager
async def ten_duels(site: Site, seconds: int = 0) -> AsyncIterator[Log]:
    """To last for up to `seconds`, each table goes on to a new game at the last question of the one before."""
    log, rng, games = Log(), Random(1), 1 + seconds // SHORTEST_GAME_SECONDS
    rooms = await asyncio.to_thread(site.lobbies, DUELS * games, questions=QUESTIONS)
    pairs = [await seat(site, "page", room, log) for room in rooms[:DUELS]]
    await asyncio.to_thread(site.start, [code for code, _ in rooms[:DUELS]])
    tables = [
        asyncio.create_task(_table(site, pair, rooms[DUELS + number :: DUELS], rng))
        for number, pair in enumerate(pairs)
    ]
    try:
        yield log
        # A move that is still waiting must be timed too.
        if waiting := [client.news for pair in pairs for client in pair if client.news]:
            await asyncio.wait(waiting)
            await asyncio.sleep(0.1)
    finally:
        for table in tables:
            if not table.cancel():
                table.result()
        await close_all(site, [client for pair in pairs for client in pair])


def figures_of(name: str, log: Log) -> list[Figure]:
    moves = log.latencies_ms
    return [
        Figure(f"{name}: a move in {DUELS} Duels, p99 of {len(moves)}", p99(moves), "ms", at_most=300),
        Figure(f"{name}: their slowest move", max(moves), "ms"),
        Figure(f"{name}: their moves refused or never shown", log.refused, "", at_most=0),
    ]


async def _table(site: Site, pair: list[Client], later: list[Seating], rng: Random) -> None:
    for room in later:
        await _play(pair, rng, QUESTIONS)
        for client in pair:
            await client.close()
        pair[:] = await seat(site, "page", room, pair[0].log)
        status, reply = await site.post(f"/api/games/{room[0]}/start", room[1][0])
        assert status == 200, reply
    await _play(pair, rng, QUESTIONS + 1)


async def _play(pair: list[Client], rng: Random, until_question: int) -> None:
    await asyncio.gather(*(_duel(one, rival, rng, until_question) for one, rival in (pair, pair[::-1])))


async def _duel(client: Client, rival: Client, rng: Random, until_question: int) -> None:
    """Far brisker than people are, so that some moves fall inside each burst of other work."""
    questions = 0
    while True:
        prompt, kind = await client.prompts.get()
        questions += kind == "buzz"
        if questions == until_question:
            return
        await asyncio.sleep(rng.uniform(0.1, 0.6))
        if kind == "pause":
            await client.move(prompt, kind)
        elif kind == "ask" or client.side == "A":
            try:
                await client.move(prompt, kind, rival)
            except TimeoutError:
                # Never shown, which must miss the target, and not end the run.
                client.log.latencies_ms.append(1000 * PATIENCE_SECONDS)
                client.log.refused += 1
