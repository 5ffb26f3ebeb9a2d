"""Server CPU for the busiest pages, against a bare view. They take turns, as moves and echoes do."""

from contextlib import closing
from http.client import HTTPConnection

from django.http import HttpRequest, HttpResponse

from bench.figure import Figure
from bench.live.site import Site

TURNS = 5
VIEWS_A_TURN = 20
GAMES_PLAYED = 5
TIMES_THE_BARE_VIEW = 3


def bare_view(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(len(request.session.keys())))


async def busy_pages(site: Site) -> list[Figure]:
    player, cookie = _a_player(site)
    paths = {"bare": "/bare", "home": "/", "a mode's page": "/quiz/duel", "a profile": f"/players/{player}"}
    spent = dict.fromkeys(paths, 0.0)
    with closing(HTTPConnection("127.0.0.1", site.server.port)) as browser:

        def view(path: str) -> None:
            browser.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = browser.getresponse()
            response.read()
            assert response.status == 200, (path, response.status)

        for path in paths.values():
            view(path)
        for name, path in [*paths.items()] * TURNS:
            before = site.cpu_ms()
            for _ in range(VIEWS_A_TURN):
                view(path)
            spent[name] += (site.cpu_ms() - before) / (TURNS * VIEWS_A_TURN)
    bare = spent.pop("bare")
    label = "Server CPU for {}: {:.1f} ms, for a bare view of {:.1f} ms"
    return [
        Figure(label.format(name, cost, bare), cost / bare, "times", at_most=TIMES_THE_BARE_VIEW)
        for name, cost in spent.items()
    ]


def _a_player(site: Site) -> tuple[int, str]:
    """The id and the cookies of an account that has played a few games. This also mounts the bare view."""
    player, cookie = site.run(f"""
        from django.conf import settings
        from django.urls import clear_url_caches, path
        from django.utils.crypto import get_random_string
        from bench.live.pages import bare_view
        from mindsoccer import urls
        from mindsoccer.live.rooms import moves
        from tests.games.support import started
        from tests.support import browser_of, make_user
        urls.urlpatterns.insert(0, path("bare", bare_view))
        clear_url_caches()
        player, rival = make_user("Awa"), make_user("Koffi")
        for _ in range({GAMES_PLAYED}):
            moves.resign(started("duel", player, rival), rival)
        name = settings.SESSION_COOKIE_NAME
        cookies = {{name: browser_of(player).cookies[name].value, settings.CSRF_COOKIE_NAME: get_random_string(32)}}
        result = [player.pk, "; ".join(map("=".join, cookies.items()))]
    """)
    return player, cookie
