import asyncio
import os
import re
import statistics
from random import Random
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from bench.figure import Figure
from bench.live.clients import Client, Log, play_at_human_pace, race_through_duel, seat
from bench.live.site import Site

SOCKETS = {"events": "JSON socket", "page": "page socket"}
CPU_DUELS = 20
PACED_DUELS = 200
# About how long one question lasts at that pace. The rooms start spread over this time.
QUESTION_SECONDS = 15
SPECTATORS = 200
FINISHED_GAMES = 2000


def p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


async def close_all(site: Site, clients: list[Client]) -> None:
    site.end_all_games()
    await asyncio.gather(*(client.close() for client in clients))
    site.wait_until_idle()


async def floor_ms(site: Site) -> float:
    urls = [site.socket_url(f"echo/pair{n}") for n in range(CPU_DUELS)]
    pairs = [[await connect(url, proxy=None) for _ in range(2)] for url in urls]
    messages = 200

    async def chat(index: int) -> None:
        for _ in range(messages):
            await pairs[index][0].send('{"type": "PLAYER_BUZZ", "promptId": 1, "payload": {}}')
            for end in pairs[index]:
                await end.recv()

    before = site.cpu_ms()
    await asyncio.gather(*map(chat, range(CPU_DUELS)))
    cost = (site.cpu_ms() - before) / (messages * CPU_DUELS)
    await asyncio.gather(*(end.close() for pair in pairs for end in pair))
    return cost


async def cpu_a_move(site: Site) -> list[Figure]:
    floor = await floor_ms(site)
    figures = [Figure("Floor: server CPU to echo to a group of two", floor, "ms")]
    for socket, name in SOCKETS.items():
        log, rooms = Log(), site.lobbies(CPU_DUELS)
        pairs = [await seat(site, socket, room, log) for room in rooms]
        site.start([code for code, _ in rooms])
        before = site.cpu_ms()
        await asyncio.gather(*(race_through_duel(pair, 10) for pair in pairs))
        cost = (site.cpu_ms() - before) / log.moves
        await close_all(site, [client for pair in pairs for client in pair])
        most = 6 if os.environ.get("DATABASE_URL") else 4
        figures += [
            Figure(f"Server CPU a move, {name}", cost, "ms"),
            Figure(f"The same, against the floor, {name}", cost / floor, "times", at_most=most),
        ]
    return [*figures, Figure("A push to a page, median", statistics.median(log.push_bytes) / 1024, "KB", at_most=5)]


async def paced_duels(site: Site, socket: str) -> list[Figure]:
    log, rooms, rng = Log(), site.lobbies(PACED_DUELS), Random(1)
    before = site.resident_kb()
    pairs = [await seat(site, socket, room, log) for room in rooms]
    each_socket = (site.resident_kb() - before) / (2 * PACED_DUELS)
    players = [
        asyncio.create_task(play_at_human_pace(client, rival, rng))
        for pair in pairs
        for client, rival in (pair, pair[::-1])
    ]
    for code, _ in rooms:
        await asyncio.gather(asyncio.to_thread(site.start, [code]), asyncio.sleep(QUESTION_SECONDS / PACED_DUELS))
    log.latencies_ms.clear()
    await asyncio.sleep(2 * QUESTION_SECONDS)
    log.lost_events += sum(player.done() for player in players)  # It gave up waiting for a push.
    for player in players:
        player.cancel()
    await close_all(site, [client for pair in pairs for client in pair])
    name = f"{PACED_DUELS} Duels, {SOCKETS[socket]}"
    return [
        Figure(f"Move to the rival's screen, {name}, median", statistics.median(log.latencies_ms), "ms"),
        Figure(f"Move to the rival's screen, {name}, p99", p99(log.latencies_ms), "ms", at_most=150),
        Figure(f"Events lost and moves refused, {name}", log.lost_events + log.refused, "", at_most=0),
        Figure(f"Memory a socket, {name}", each_socket, "KB", at_most=100),
    ]


async def crowd(site: Site) -> list[Figure]:
    log, [room] = Log(), site.lobbies(1, "sprint_final", players=10)
    players = await seat(site, "page", room, log)
    watchers = [await Client.open(site, "page", room[0], "", "", log) for _ in range(SPECTATORS)]
    site.run("""
        from mindsoccer.live.sockets import page
        page.rendered, page.plain_render = [], page.render_parts
        def counting(room, viewer, origin):
            page.rendered += [room.version] * (viewer.id is None)
            return page.plain_render(room, viewer, origin)
        page.render_parts = counting
    """)
    site.start([room[0]])

    async def answer(player: Client, rival: Client) -> None:
        while len(log.latencies_ms) < 10:
            prompt, kind = await player.next_prompt()
            if kind == "ask":
                await asyncio.sleep(0.5)
                await player.move(prompt, kind, rival)

    await asyncio.gather(answer(players[0], players[-1]), answer(players[1], players[-2]))
    rendered = site.run(
        "from mindsoccer.live.sockets import page; page.render_parts = page.plain_render; result = page.rendered"
    )
    await close_all(site, players + watchers)
    name = f"10 players and {SPECTATORS} spectators"
    return [
        Figure(f"Renderings of the shared view a version, {name}", len(rendered) / len(set(rendered)), "", at_most=1),
        Figure(f"Move to a rival's screen, {name}, worst", max(log.latencies_ms), "ms", at_most=150),
    ]


async def memory_over_time(site: Site) -> list[Figure]:
    """Each game is seated on page sockets, started, and then given up."""
    sizes = []
    for _ in range(FINISHED_GAMES // 100):
        rooms = site.lobbies(100)
        pairs = await asyncio.gather(*(seat(site, "page", room, Log()) for room in rooms))
        site.start([code for code, _ in rooms])
        await close_all(site, [client for pair in pairs for client in pair])
        sizes.append(site.resident_kb())
    growth = (sizes[-1] - sizes[len(sizes) // 2 - 1]) / (FINISHED_GAMES / 2)
    return [Figure(f"Memory kept a game, over the last half of {FINISHED_GAMES}", growth, "KB", at_most=2)]


async def page_weight(site: Site) -> list[Figure]:
    def fetch(path: str, encoding: str) -> bytes:
        with build_opener(ProxyHandler({})).open(
            Request(site.server.url + path, headers={"Accept-Encoding": encoding})
        ) as r:
            return bytes(r.read())

    [(code, _)] = site.lobbies(1)
    site.start([code])
    paths = [f"/r/{code}"]
    for path in paths:
        text = fetch(path, "identity").decode()
        named = re.findall(r'"(/static/[^"]+)"', text)
        named += [os.path.normpath(f"{path}/../{module}") for module in re.findall(r' from "(\.[^"]+)"', text)]
        paths += [asset for asset in dict.fromkeys(named) if asset not in paths]
    weight = sum(len(fetch(path, "gzip")) for path in paths) / 1024
    site.end_all_games()
    return [Figure(f"A game page on a first visit, {len(paths)} files", weight, "KB", at_most=150)]


ALL = [
    page_weight,
    lambda site: paced_duels(site, "page"),
    lambda site: paced_duels(site, "events"),
    cpu_a_move,
    crowd,
    memory_over_time,
]
