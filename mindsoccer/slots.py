"""Named places in shared pages that any app can fill, so that the platform never imports the apps above it.

A page says `{% slot "home" %}`; an app calls `fill("home", "games/home.html")` when it is ready.
The functions that give these templates their context are in the app's `panels.py`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template import Context

# Given the page's context, returns what the template needs besides, or None to show nothing.
Provider = Callable[[Context], dict[str, Any] | None]


@dataclass(frozen=True)
class Filling:
    template: str
    provider: Provider | None
    order: int


_slots: defaultdict[str, dict[str, Filling]] = defaultdict(dict)


def fill(slot: str, template: str, provider: Provider | None = None, *, order: int = 50) -> None:
    _slots[slot][template] = Filling(template, provider, order)


def fillings(slot: str) -> list[Filling]:
    return sorted(_slots[slot].values(), key=lambda filling: filling.order)
