"""One Final Sprint of ten players, with a crowd watching."""

import asyncio
from random import Random

from bench.figure import Figure, p99
from bench.live.clients import Client, Log, close_all, seat
from bench.live.site import Site

PLAYERS = 10
SPECTATORS = 200
QUESTIONS = 19


async def one_room(site: Site) -> list[Figure]:
    log, rng, [room] = Log(), Random(1), site.lobbies(1, "sprint_final", players=PLAYERS)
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

    async def play(player: Client) -> None:
        """Everyone taps past the waits. Each side's first player answers, timed to the nine other screens."""
        others = [other for other in players if other is not player]
        while True:
            prompt, kind = await player.next_prompt()
            await asyncio.sleep(rng.uniform(0.05, 0.4))
            if kind == "pause":
                await player.move(prompt, kind)
            elif player in players[:2]:
                await player.move(prompt, kind, *others)
                if len(log.latencies_ms) >= QUESTIONS * len(others):
                    return

    done, playing = await asyncio.wait(
        [asyncio.create_task(play(one)) for one in players], return_when="FIRST_COMPLETED"
    )
    for task in playing:
        task.cancel()
    done.pop().result()
    rendered = site.run(
        "from mindsoccer.live.sockets import page; page.render_parts = page.plain_render; result = page.rendered"
    )
    await close_all(site, players + watchers)
    name, latencies = f"{PLAYERS} players and {SPECTATORS} spectators", log.latencies_ms
    return [
        Figure(f"Renderings of the shared view a version, {name}", len(rendered) / len(set(rendered)), "", at_most=1),
        Figure(f"Move to a player's screen, {name}, p99 of {len(latencies)}", p99(latencies), "ms", at_most=150),
    ]
