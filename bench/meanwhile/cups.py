"""A cup of 256: a score while 100 people watch its bracket, and its start."""

import asyncio
import base64
import gzip
import html
import json
import re
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from bench.figure import Figure
from bench.live.beside import figures_of, ten_duels
from bench.live.site import Site
from bench.meanwhile.crowds import browser, waits_of
from bench.tribune.halls import Phone

PLAYERS, WATCHERS = 256, 100
LANGUAGES = ("fr", "en")
SCORES = 5
FEED = re.compile(r'ws-connect="/ws/(tournaments/[^"]+)"')
STAMP = re.compile(r'name="since" value="([^"]+)"')
ROOM = re.compile(r'href="/r/(\w{6})"')
# As the page's `hx-trigger` has it.
REFETCH_AFTER_SECONDS = 0.25


class Watcher:
    """Does what the bracket's page does: shows a board that is pushed, and fetches itself at any other message."""

    def __init__(self, site: Site, url: str, language: str) -> None:
        self.site, self.url, self.browser = site, url, browser(site, django_language=language)
        self.cookie = {"Cookie": f"django_language={language}"}
        self.winners, self.stamp, self.news = 0, "", asyncio.Event()

    async def open(self, stack: AsyncExitStack) -> None:
        await stack.enter_async_context(self.browser)
        feed = FEED.search(await self._fetch())
        assert feed
        url, origin = self.site.socket_url(html.unescape(feed[1])), Origin(self.site.server.url)
        socket = await stack.enter_async_context(
            connect(url, origin=origin, additional_headers=self.cookie, proxy=None)
        )
        await socket.recv()
        stack.callback(asyncio.create_task(self._follow(socket)).cancel)

    async def sees(self, winners: int) -> None:
        while self.winners < winners:
            await self.news.wait()
            self.news.clear()

    async def _follow(self, socket: ClientConnection) -> None:
        async for text in socket:
            if (message := json.loads(text))["type"] == "BOARD":
                self._show(gzip.decompress(base64.b64decode(message["gzip"])).decode(), message["stamp"])
            else:
                await asyncio.sleep(REFETCH_AFTER_SECONDS)
                await self._fetch()

    async def _fetch(self) -> str:
        page = (await self.browser.get(self.url, params={"since": self.stamp})).raise_for_status().text
        if stamp := STAMP.search(page):
            self._show(page, stamp[1])
        return page

    def _show(self, board: str, stamp: str) -> None:
        self.winners, self.stamp = board.count("seat--won"), stamp
        self.news.set()


async def a_watched_score(site: Site) -> list[Figure]:
    """Its CPU is measured after the start's notices and before the Duels, which would each add their own."""
    cup, name = _a_full_cup(site, game_type="fc_mobile"), f"A score that {WATCHERS} watch"
    await _post(site, f"/api{cup['url']}/start", cup["token"])
    await _until_all_are_told(site)
    matches = site.run(f"""
        from tournaments.models import Match
        from tournaments.pages import boards
        render, made = boards._render, []
        boards._render, boards.made = lambda *asked: made.append(None) or render(*asked), made
        result = list(Match.objects.filter(tournament={cup["pk"]}).values_list("pk", flat=True))
    """)
    watchers = [Watcher(site, f"{cup['url']}/bracket", LANGUAGES[n % len(LANGUAGES)]) for n in range(WATCHERS)]
    rendered = "from tournaments.pages import boards; result = len(boards.made)"

    async def score(number: int) -> None:
        await _post(site, f"/api/matches/{matches[number]}/enter-score", cup["token"], player1_score=2, player2_score=1)
        await asyncio.gather(*(watcher.sees(number + 1) for watcher in watchers))

    async with AsyncExitStack() as stack:
        for watcher in watchers:
            await watcher.open(stack)
        costs, renderings = [], -site.run(rendered)
        for number in range(SCORES):
            before = site.cpu_ms()
            await score(number)
            costs.append((site.cpu_ms() - before) / 1000)
        renderings += site.run(rendered)
        async with ten_duels(site, seconds=24) as log:
            for number in range(SCORES, 3 * SCORES):
                await asyncio.gather(score(number), asyncio.sleep(1))
    return [
        *figures_of(name, log),
        Figure(f"{name}: server CPU, dearest of {SCORES}", max(costs), "s", at_most=1),
        Figure(f"{name}: renderings a version and language", renderings / SCORES / len(LANGUAGES), "", at_most=1),
    ]


async def a_start(site: Site) -> list[Figure]:
    """From the moment the start is announced, each opens the cup's page, follows its link, and waits for the room."""
    cup, name, phones = (
        _a_full_cup(site, game_type="quiz", quiz_mode="duel"),
        f"A cup of {PLAYERS // 2} rooms starts",
        [],
    )
    sessions = Random(1).sample(cup["sessions"], PLAYERS)

    async def arrive(number: int) -> None:
        async with browser(site, sessionid=sessions[number]) as player:
            room = ROOM.search((await player.get(cup["url"])).raise_for_status().text)
            assert room, "The cup's page shows no room"
            (await player.get(f"/r/{room[1]}")).raise_for_status()
        phones.append(phone := await Phone.open(site, f"games/{room[1]}/page", Cookie=f"sessionid={sessions[number]}"))
        await phone.arrivals["lobby"].get()

    async with ten_duels(site, seconds=60) as log, connect(site.socket_url(cup["url"][1:]), proxy=None) as news:
        await news.recv()
        starting = asyncio.create_task(_post(site, f"/api{cup['url']}/start", cup["token"]))
        await news.recv()
        waits = await waits_of(PLAYERS, arrive)
        await starting
        # A move that is still waiting must be timed too.
        await asyncio.sleep(1)
        while_they_come, timed = figures_of(name, log), len(log.latencies_ms)
        await asyncio.gather(asyncio.sleep(2), *(phone.close() for phone in phones))
    return [
        *while_they_come,
        Figure(
            f"{name}: the slowest move when all its sockets then close at once", max(log.latencies_ms[timed:]), "ms"
        ),
        Figure(f"{name}: a player sees their room, median", median(waits), "s"),
        Figure(f"{name}: a player sees their room, longest", max(waits), "s", at_most=2),
    ]


async def _until_all_are_told(site: Site) -> None:
    while site.run("""
        from mindsoccer.social.models import Mail
        from mindsoccer.social.notifications import outbox
        from tournaments.models import Tournament
        result = Tournament.objects.exclude(errands=[]).exists() or outbox.due(Mail.objects.all()).exists()
    """):
        await asyncio.sleep(0.5)


async def _post(site: Site, path: str, token: str, **body: int) -> None:
    async with browser(site) as organiser:
        (await organiser.post(path, json=body, headers={"Authorization": f"Bearer {token}"})).raise_for_status()


def _a_full_cup(site: Site, **game: str) -> dict[str, Any]:
    cup: dict[str, Any] = site.run(f"""
        from mindsoccer.accounts.models import User
        from mindsoccer.accounts.signing_in.services import issue_token
        from tests.support import browser_of
        from tests.tournaments import support
        terms = dict({game!r}, entry_fee=0, prize_pool=0)
        cup = support.make_tournament(support.make_organiser(), {PLAYERS}, **terms)
        sessions = []
        for number in range({PLAYERS}):
            player = User.objects.create_user(f"{{cup.pk}}.{{number}}@example.org", name=f"Joueur {{number}}")
            cup.registrations.create(user=player, fee=0)
            sessions.append(browser_of(player).session.session_key)
        result = dict(pk=cup.pk, url=cup.get_absolute_url(), token=issue_token(cup.organizer), sessions=sessions)
    """)
    return cup
