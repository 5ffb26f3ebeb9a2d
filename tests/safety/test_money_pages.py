"""What every page must, or must not, say about money. A new route is walked without being listed here."""

import re

import pytest

from mindsoccer.accounts.models import User
from tests.safety.test_forms import every_page
from tests.safety.world import routes, undone
from tests.tournaments import support as cups
from tournaments.admin.presets import PRESETS
from tournaments.admin.tournaments import STEPS
from tournaments.models import Tournament

pytestmark = pytest.mark.usefixtures("sockets")
DESK = "/admin/tournaments/tournament"


def pages(world, visits):
    for role, path in visits:
        with undone():
            page = world.client(role).get(path)
        if page.status_code == 200 and not page.streaming and page["Content-Type"].startswith("text/"):
            yield f"{path} as {role}", page.text


def mentions(world, visits):
    found = ((name, re.search(r"\bMLM\b", text)) for name, text in pages(world, visits))
    return {name: match.string[max(0, match.start() - 60) : match.end() + 20] for name, match in found if match}


@pytest.mark.parametrize("language", ["fr", "en"])
def test_no_page_mentions_mlm_when_money_is_off(world, settings, language):
    """The world has paid tournaments and a statement, as a site has that once used money."""
    settings.LANGUAGE_CODE = language
    User.objects.update(language=language)
    draft = cups.make_tournament(world.people["organiser"], draft=True)
    steps = [f"{DESK}/{cup.pk}/{step}/" for cup in (draft, world.open_cup, world.cup) for step in STEPS]
    others = ["/admin/", "/tournaments/organise", f"{DESK}/add/", world.open_cup.get_absolute_url(), *steps]
    others += [f"{DESK}/add/?template={name}" for name in PRESETS]
    visits = [*every_page(world), *(("organiser", path) for path in others), ("stranger", others[3])]
    assert len(mentions(world, [("insider", "/wallet"), ("organiser", f"{DESK}/add/")])) == 2
    settings.MONEY = False
    assert mentions(world, visits) == {}


def test_every_page_of_a_tournament_says_that_its_fees_are_paid_outside(world):
    Tournament.objects.update(fees_outside=True)
    User.objects.update(language="en")
    own = [route for route, _ in routes() if route.startswith(("tournaments/{ref}", "matches/{match_id}"))]
    paths = [*map(world.path, own), f"/tournaments/{world.open_cup.pk}/register", f"{DESK}/{world.cup.pk}/change/"]
    shown = {name: text for name, text in pages(world, [("insider", path) for path in paths]) if "<main" in text}
    assert len(shown) >= 7
    assert [name for name, text in shown.items() if "guarantees neither" not in text] == []
