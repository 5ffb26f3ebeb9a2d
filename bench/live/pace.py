"""Many Duels at human pace in one process: how long a move takes to reach the rival's screen."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from random import Random

from bench.figure import Figure, p99
from bench.live import cpu
from bench.live.clients import SOCKETS, Client, Log, close_all, seat
from bench.live.site import Site

DUELS = 200
# About two questions at this pace. The rooms start spread over this time, and are then watched for as long.
# Started any faster, they would leave a slow machine a queue of starts, which `saturation` measures.
SPELL_SECONDS = 30
# How long the last prompts may take to show.
IN_FLIGHT_SECONDS = 4
# For the Duels of a sequel, made beforehand so as not to disturb it.
SPARE_PLAYERS = 1400
FLOORS_A_SECOND = 0.7
# Of one Duel's room, by moves and deadlines.
CHANGES_A_SECOND = 0.3


class Duels:
    def __init__(self, site: Site) -> None:
        self.site, self.log, self.rng = site, Log(), Random(1)
        self.clients: list[Client] = []
        self.spare_tokens: list[str] = []
        self.players: list[asyncio.Task[None]] = []

    def play(self, pair: list[Client]) -> None:
        self.clients += pair
        self.players += [asyncio.create_task(self._play(*ends)) for ends in (pair, pair[::-1])]

    async def latencies_over(self, seconds: float) -> list[float]:
        self.log.latencies_ms.clear()
        await asyncio.sleep(seconds)
        return self.log.latencies_ms.copy()

    async def lost(self) -> int:
        """Stored prompts that never reached their player, gaps in a JSON socket's events, and moves never shown."""
        clients = {(client.code, client.side): client for client in self.clients}
        stored = await asyncio.to_thread(self.site.stored_prompts, {code for code, _ in clients})
        owed = [(clients[code, side], prompt) for code, sides, prompt in stored for side in sides or "AB"]
        assert owed
        give_up_at = time.monotonic() + IN_FLIGHT_SECONDS
        while owed and time.monotonic() < give_up_at:
            await asyncio.sleep(0.1)
            owed = [(client, prompt) for client, prompt in owed if prompt not in client.shown]
        return len(owed) + self.log.lost_events + sum(player.done() for player in self.players)

    async def stop(self) -> None:
        for player in self.players:
            player.cancel()
        await close_all(self.site, self.clients)

    async def _play(self, client: Client, rival: Client) -> None:
        """Side A buzzes and misses, side B misses too, and the waits run out."""
        while True:
            prompt, kind = await client.prompts.get()
            if kind == "ask" or (kind == "buzz" and client.side == "A"):
                await asyncio.sleep(self.rng.uniform(1.5, 7 if kind == "buzz" else 4))
                await client.move(prompt, kind, rival)


Sequel = Callable[[Duels], Awaitable[list[Figure]]]


async def duels(site: Site, socket: str, then: Sequel | None = None) -> list[Figure]:
    games, rooms = Duels(site), site.lobbies(DUELS)
    games.spare_tokens = site.tokens(SPARE_PLAYERS if then else 0)
    floor_before = await cpu.floor_ms(site)
    before = site.resident_kb()
    for room in rooms:
        games.play(await seat(site, socket, room, games.log))
    each_socket = (site.resident_kb() - before) / (2 * DUELS)
    for code, _ in rooms:
        await asyncio.gather(asyncio.to_thread(site.start, [code]), asyncio.sleep(SPELL_SECONDS / DUELS))
    cpu_before = site.cpu_ms()
    latencies = await games.latencies_over(SPELL_SECONDS)
    busy = (site.cpu_ms() - cpu_before) / (SPELL_SECONDS * 1000)
    faults = await games.lost() + games.log.refused
    further = await then(games) if then else []
    await games.stop()
    floor, each_second = (floor_before + await cpu.floor_ms(site)) / 2, 1000 * busy / DUELS
    name = f"{DUELS} Duels, {SOCKETS[socket]}"
    return [
        Figure(f"Move to the rival's screen, {name}, median", statistics.median(latencies), "ms"),
        Figure(f"Move to the rival's screen, {name}, p99 of {len(latencies)}", p99(latencies), "ms", at_most=150),
        Figure(f"Events lost and moves refused, {name}", faults, "", at_most=0),
        Figure(f"Share of a core in use, {name}", 100 * busy, "%"),
        Figure(
            f"CPU a second of a Duel, {SOCKETS[socket]}: {each_second:.2f} ms, for a floor of {floor:.2f} ms",
            each_second / floor,
            "times",
            at_most=FLOORS_A_SECOND,
        ),
        Figure(f"Memory a socket, {name}", each_socket, "KB", at_most=100),
        *further,
    ]


async def bare_echoes(site: Site) -> list[Figure]:
    """How much of a Duel's second the floor itself takes at that pace, with no game, no database and no pings."""
    floor_before = await cpu.floor_ms(site)
    each = await cpu.spaced_echo_ms(site, pairs=DUELS, a_second=DUELS * CHANGES_A_SECOND, seconds=SPELL_SECONDS)
    floor, each_second = (floor_before + await cpu.floor_ms(site)) / 2, each * CHANGES_A_SECOND
    label = f"CPU a second of bare echoes at a Duel's pace: {each_second:.2f} ms, for a floor of {floor:.2f} ms"
    return [Figure(label, each_second / floor, "times")]
