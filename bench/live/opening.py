"""What it costs to open a Duel: create, join, two arrivals, start."""

from bench.figure import Figure
from bench.live import cpu
from bench.live.clients import Client, Log, close_all, seat
from bench.live.site import Site

TURNS = 4
DUELS_A_TURN = 5
MOST_STATEMENTS = 24
# Half of the lower of two runs on commit c85f0f3, which gave 105 and 123.
MOST_FLOORS = 52


async def a_duel(site: Site) -> list[Figure]:
    """Openings and echoes take turns. The first turn, which loads templates and the like, is left out."""
    turns = [(await _cpu_ms(site), await cpu.floor_ms(site)) for _ in range(1 + TURNS)][1:]
    cost, floor = (sum(column) / TURNS for column in zip(*turns, strict=True))
    label = f"Server CPU to open a Duel: {cost:.1f} ms, for a floor of {floor:.2f} ms"
    return [
        Figure(label, cost / floor, "times", at_most=MOST_FLOORS),
        Figure("Statements to open a Duel", _statements(site), "", at_most=MOST_STATEMENTS),
    ]


async def _cpu_ms(site: Site) -> float:
    """Through the API and page sockets, until both screens show the countdown."""
    tokens, log = site.tokens(2 * DUELS_A_TURN), Log()
    clients: list[Client] = []
    before = site.cpu_ms()
    for host, guest in zip(tokens[::2], tokens[1::2], strict=True):
        code = (await site.post("/api/games", host, {"mode": "duel"}))[1]["data"]["code"]
        await site.post(f"/api/games/{code}/join", guest)
        pair = await seat(site, "page", (code, [host, guest]), log)
        for client in pair:
            await client.greeted.wait()
        await site.post(f"/api/games/{code}/start", host)
        for client in pair:
            await client.next_prompt()
        clients += pair
    spent = site.cpu_ms() - before
    await close_all(site, clients)
    return spent / DUELS_A_TURN


def _statements(site: Site) -> int:
    count: int = site.run("""
        from tests.games.support import open_duel
        from mindsoccer.accounts.models import User
        result = len(open_duel(*(User.objects.create(name=name, is_guest=True) for name in "AB")))
    """)
    site.end_all_games()
    return count
