"""Server CPU for a move, against the floor. The two take turns, so that a change in the machine's speed hits both."""

import asyncio
import statistics
from itertools import cycle, islice
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from bench.figure import Figure
from bench.live.clients import SOCKETS, Client, Log, close_all, seat
from bench.live.site import Site

DUELS = 20
# A Duel's usual length.
QUESTIONS = 5
BATCHES = 2
ECHOES_A_TURN = 15


async def a_move(site: Site, *, times_the_floor: float) -> list[Figure]:
    echoes, figures = await _echo_pairs(site), []
    for socket, name in SOCKETS.items():
        log = Log()
        turns = [turn for _ in range(BATCHES) for turn in await _take_turns(site, socket, echoes, log)]
        cost = sum(moves_ms for moves_ms, _ in turns) / log.moves
        floor = sum(floor_ms for _, floor_ms in turns) / (len(turns) * DUELS * ECHOES_A_TURN)
        label = f"Server CPU a move, {name}: {cost:.2f} ms, for a floor of {floor:.2f} ms"
        figures.append(Figure(label, cost / floor, "times", at_most=times_the_floor))
        if log.push_bytes:
            figures.append(
                Figure("A push to a page, median", statistics.median(log.push_bytes) / 1024, "KB", at_most=5)
            )
    await asyncio.gather(*(end.close() for ends in echoes for end in ends))
    return figures


async def floor_ms(site: Site) -> float:
    """For the measures that have no echoes of their own: as many as follow a batch's questions."""
    echoes = await _echo_pairs(site)
    start = site.cpu_ms()
    for _ in range(QUESTIONS):
        await asyncio.gather(*(_echo(ends) for ends in echoes))
    spent = site.cpu_ms() - start
    await asyncio.gather(*(end.close() for ends in echoes for end in ends))
    return spent / (QUESTIONS * DUELS * ECHOES_A_TURN)


async def spaced_echo_ms(site: Site, *, pairs: int, a_second: float, seconds: float) -> float:
    """The floor's own echo, sent at random moments. A processor that has rested runs the same code more slowly."""
    echoes, rng, count = await _echo_pairs(site, pairs), Random(1), round(a_second * seconds)
    start = site.cpu_ms()
    for ends in islice(cycle(echoes), count):
        await asyncio.gather(_echo(ends, times=1), asyncio.sleep(rng.expovariate(a_second)))
    spent = site.cpu_ms() - start
    await asyncio.gather(*(end.close() for ends in echoes for end in ends))
    return spent / count


async def _echo_pairs(site: Site, pairs: int = DUELS) -> list[list[ClientConnection]]:
    urls = [site.socket_url(f"echo/pair{number}") for number in range(pairs)]
    return [[await connect(url, proxy=None) for _ in range(2)] for url in urls]


async def _take_turns(
    site: Site, socket: str, echoes: list[list[ClientConnection]], log: Log
) -> list[tuple[float, float]]:
    """The server's CPU for each question of a batch of Duels, and for the echoes that follow it."""
    rooms, turns = site.lobbies(DUELS, questions=QUESTIONS), []
    pairs = [await seat(site, socket, room, log) for room in rooms]
    # Or one player's tap could end a countdown that waits only for those who are there.
    await asyncio.gather(*(client.greeted.wait() for pair in pairs for client in pair))
    site.start([code for code, _ in rooms])
    for _ in range(QUESTIONS):
        start = site.cpu_ms()
        await asyncio.gather(*(_play_a_question(*pair) for pair in pairs))
        middle = site.cpu_ms()
        await asyncio.gather(*(_echo(ends) for ends in echoes))
        turns.append((middle - start, site.cpu_ms() - middle))
    await close_all(site, [client for pair in pairs for client in pair])
    return turns


async def _play_a_question(first: Client, second: Client) -> None:
    """Five moves: two taps past the wait, a buzz, and two misses. It returns once both screens show the last."""
    for client, kind in ((first, "pause"), (second, "pause"), (first, "buzz"), (first, "ask")):
        await client.move(await client.wait_for(kind), kind)
    await second.move(await second.wait_for("ask"), "ask", first)


async def _echo(ends: list[ClientConnection], times: int = ECHOES_A_TURN) -> None:
    sender, other = ends
    for _ in range(times):
        await sender.send('{"type": "PLAYER_BUZZ", "promptId": 1, "payload": {}}')
        await sender.recv()
        await other.recv()
