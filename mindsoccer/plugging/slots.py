"""Named places in shared pages that any app can fill, so that the platform never imports the apps above it.

A page says `{% slot "home" %}`; an app's `hooks.py` calls `fill("home", "games/catalogue.html")`.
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
        "live/ratings/nav.html",
        "social/slots/nav.html",
    ),
    "tools": (),
    "footer": ("games/rules_link.html", "wordgame/rules_link.html"),
    "hero": ("games/play_now.html", "live/join_form.html"),
    "home": (
        "tournaments/parts/next_matches.html",
        "live/my_rooms.html",
        "demo/tour.html",
        "wallet/summary.html",
        "wordgame/home_card.html",
        "tournaments/slots/current.html",
        "live/public_rooms.html",
        "games/catalogue.html",
    ),
    "account-menu": (
        "live/ratings/account_menu.html",
        "wallet/menu.html",
        "tournaments/slots/account_menu.html",
        "social/slots/account_menu.html",
    ),
    "profile": (
        "live/ratings/head_to_head.html",
        "live/ratings/standings.html",
        "wordgame/profile.html",
        "live/ratings/recent_games.html",
    ),
    "profile-actions": (),
    "other-logins": (),
    "team": (),
    "team-actions": (),
    "friend-actions": (),
    "block-choices": (),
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
