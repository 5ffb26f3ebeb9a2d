"""Server CPU for a move, against the floor. The two take turns, so that a change in the machine's speed hits both."""

import asyncio
import statistics

from websockets.asyncio.client import ClientConnection, connect

from bench.figure import Figure
from bench.live.clients import SOCKETS, Client, Log, close_all, seat
from bench.live.site import Site

DUELS = 20
QUESTIONS = 10
ECHOES_A_TURN = 15


async def a_move(site: Site, *, times_the_floor: float) -> list[Figure]:
    urls = [site.socket_url(f"echo/pair{number}") for number in range(DUELS)]
    echoes = [[await connect(url, proxy=None) for _ in range(2)] for url in urls]
    figures = []
    for socket, name in SOCKETS.items():
        log, rooms, floor_ms, moves_ms = Log(), site.lobbies(DUELS), 0.0, 0.0
        pairs = [await seat(site, socket, room, log) for room in rooms]
        site.start([code for code, _ in rooms])
        for _ in range(QUESTIONS):
            start = site.cpu_ms()
            await asyncio.gather(*(_play_a_question(*pair) for pair in pairs))
            middle = site.cpu_ms()
            await asyncio.gather(*(_echo(*ends) for ends in echoes))
            moves_ms, floor_ms = moves_ms + middle - start, floor_ms + site.cpu_ms() - middle
        await close_all(site, [client for pair in pairs for client in pair])
        cost, floor = moves_ms / log.moves, floor_ms / (QUESTIONS * DUELS * ECHOES_A_TURN)
        label = f"Server CPU a move, {name}: {cost:.2f} ms, for a floor of {floor:.2f} ms"
        figures.append(Figure(label, cost / floor, "times", at_most=times_the_floor))
        if log.push_bytes:
            figures.append(
                Figure("A push to a page, median", statistics.median(log.push_bytes) / 1024, "KB", at_most=5)
            )
    await asyncio.gather(*(end.close() for ends in echoes for end in ends))
    return figures


async def _play_a_question(first: Client, second: Client) -> None:
    """Five moves: two taps past the wait, a buzz, and two misses. It returns once both screens show the last."""
    for client, kind in ((first, "pause"), (second, "pause"), (first, "buzz"), (first, "ask")):
        await client.move(await client.wait_for(kind), kind)
    await second.move(await second.wait_for("ask"), "ask", first)


async def _echo(sender: ClientConnection, other: ClientConnection) -> None:
    for _ in range(ECHOES_A_TURN):
        await sender.send('{"type": "PLAYER_BUZZ", "promptId": 1, "payload": {}}')
        await sender.recv()
        await other.recv()
