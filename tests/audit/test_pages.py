"""Every page of the routes in `tests/safety/access.py`, on a phone."""

import re
from fnmatch import fnmatchcase

import pytest

from tests.e2e.server import Server

pytestmark = [pytest.mark.usefixtures("held_clock"), pytest.mark.timeout(900)]

# Routes that only lead elsewhere. Any other must show a page, a fragment or a file, or refuse GET.
LEAD_ELSEWHERE = """
    /admin/*/{object_id}/ /admin/autocomplete/ /admin/{url} /setup/{token} /tournaments/{ref}/pay
    /login/code /account/second-factor/setup
    /r/{code}/tribune/join /packs/link/{link}
""".split()
# For programs, and only with a token.
NOT_PAGES = ["/metrics"]
# The admin has these routes for every model, and shuts those that a model has no use for.
MAY_BE_SHUT = ["/admin/*/add/", "/admin/*/delete/", "/admin/*/history/", "/admin/tournaments/deed/*/change/"]
# A wide screen changes the frame: the menu moves to the top, and the admin gains its sidebar.
WIDE = """
    / /admin/ /admin/questions/question/ /admin/questions/question/add/ /admin/tournaments/tournament/
    /admin/tournaments/tournament/add/
""".split()


@pytest.fixture
def running_server(tmp_path):
    """Its own, since the setup page and the scenery need an empty site, on a second try too."""
    server = Server(tmp_path).start()
    yield server
    server.close()


def is_among(route, patterns):
    return any(fnmatchcase(route, pattern) for pattern in patterns)


def test_every_page(server, open_page, audit):
    def look_at(visit):
        page = pages[visit["role"]]
        status = page.goto(visit["path"], wait_until="load").status
        if visit["path"] == "/api/docs":
            page.locator(".opblock-summary-control").first.click()
            page.locator(".responses-table").wait_for()
        audit(page, re.sub(r"\W+", "-", f"{visit['role']} {visit['path']}"))
        return status

    pages = {"visitor": open_page()}
    setup = server.run("from mindsoccer.accounts.signing_in import first_admin; result = first_admin.setup_path()")
    assert look_at({"role": "visitor", "path": setup}) == 200

    site = server.run("from tests.audit import scenery; result = scenery.build()")
    for role, cookie in site["sessions"].items():
        pages[role] = open_page()
        pages[role].context.add_cookies([{**cookie, "url": server.url}])

    reached, answers = set(), {}
    for visit in site["visits"]:
        route = visit["route"]
        answer = pages[visit["role"]].request.get(visit["path"], max_redirects=0)
        answers[route, visit["role"]] = answer.status
        if answer.status in (200, 405) or (answer.status == 403 and is_among(route, MAY_BE_SHUT)):
            reached.add(route)
        if answer.status == 200 and answer.body().lstrip().lower().startswith(b"<!doctype html"):
            look_at(visit)
    for visit in site["others"]:
        assert look_at(visit) == (404 if re.search("NOPE|nowhere", visit["path"]) else 200), visit
    pages["desktop"] = open_page(desktop=True)
    pages["desktop"].context.add_cookies([{**site["sessions"]["insider"], "url": server.url}])
    for path in WIDE:
        assert look_at({"role": "desktop", "path": path}) == 200, path

    unseen = {
        visit: status
        for visit, status in answers.items()
        if visit[0] not in reached and not is_among(visit[0], LEAD_ELSEWHERE + NOT_PAGES)
    }
    assert not unseen, f"Give these routes something to show, in scenery.py: {unseen}"
