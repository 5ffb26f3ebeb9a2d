"""Named places in shared pages that any app can fill, so that the platform never imports the apps above it.

A page says `{% slot "home" %}`; an app's `hooks.py` calls `fill("home", "demo/tour.html")`.
The functions that give these templates their context are in the app's `panels.py`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template import Context

# Every slot, with the order of its templates where it has several.
SLOTS: dict[str, tuple[str, ...]] = {
    "head": (),
    "nav": (
        "games/nav.html",
        "wordgame/nav.html",
        "tournaments/slots/nav.html",
        "social/slots/nav.html",
    ),
    "tools": (),
    # Like "nav", it is kept for everyone, so it must not depend on the reader.
    "footer": ("games/rules_link.html", "wordgame/rules_link.html"),
    "site-pages": (),
    "hero": ("games/play_now.html", "live/join_form.html"),
    "today": (),
    "home": ("demo/tour.html", "live/public_rooms.html", "tournaments/slots/current.html"),
    "menu": ("wallet/summary.html", "wordgame/home_card.html"),
    "account-menu": (
        "wallet/menu.html",
        "tournaments/slots/account_menu.html",
        "social/slots/account_menu.html",
    ),
    "profile": (
        "teams/slots/profile.html",
        "live/ratings/standings.html",
        "wordgame/profile.html",
        "live/ratings/recent_games.html",
    ),
    "profile-rivalry": (),
    "my-games": ("live/ratings/games_run.html", "tribune/slots/played.html"),
    "profile-actions": (),
    "other-logins": (),
    "team": (),
    "team-actions": (),
    "team-next": (),
    "friends": (),
    "friend-actions": (),
    "block-choices": (),
    "variant-picture": (),
    "room": (),
    "lobby": (),
    "lobby-invitation": (),
    "room-occasion": (),
    "room-gains": ("live/ratings/gains.html", "wallet/room_gains.html"),
    "room-over": (),
    "after-game": (),
    "room-onward": ("wordgame/fivedays/room_onward.html", "tournaments/slots/room_over.html"),
    "admin-home": ("questions/home.html", "tournaments/admin/home.html"),
    "coverage": (),
    "my-quizzes": (),
    "pack-actions": (),
    "pack-results": (),
}

# Given the page's context, returns what the template needs besides, or None to show nothing.
Provider = Callable[[Context], dict[str, Any] | None]


@dataclass(frozen=True)
class Filling:
    template: str
    provider: Provider | None
    order: int


_slots: defaultdict[str, dict[str, Filling]] = defaultdict(dict)


def fill(slot: str, template: str, provider: Provider | None = None, *, order: int = 50) -> None:
    """`order` places a template that `SLOTS` does not list, among those that it does, which count 10, 20, 30…"""
    listed = SLOTS.get(slot, ())
    place = 10 * (listed.index(template) + 1) if template in listed else order
    _slots[slot][template] = Filling(template, provider, place)


def filled() -> dict[str, list[str]]:
    return {slot: list(templates) for slot, templates in _slots.items() if templates}


def fillings(slot: str) -> list[Filling]:
    return sorted(_slots[slot].values(), key=lambda filling: filling.order)
