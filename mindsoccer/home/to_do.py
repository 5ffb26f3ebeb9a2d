"""What a person can do now. Each app adds its sources in its `hooks.py`."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from django.template import Context


class Urgency(IntEnum):
    # Staying away means a forfeit, or a lost place.
    CALLED = auto()
    # Others are playing or waiting at this moment.
    LIVE = auto()
    TURN = auto()
    SCHEDULED = auto()
    ANY_TIME = auto()


class ToDo(NamedTuple):
    urgency: Urgency
    icon: str
    kicker: str
    title: str
    detail: str
    url: str
    # What following it does, for those who cannot see the arrow.
    action: str


# Each is given the page's context, for someone who is logged in.
SOURCES: list[Callable[[Context], Iterable[ToDo]]] = []


def gather(context: Context) -> list[ToDo]:
    """The most urgent first, but one of each sort before any second: ten word games must not hide a match.

    Of two that lead to one page, such as a match and its room, the more urgent stays.
    """
    by_page: dict[str, ToDo] = {}
    for each in sorted((each for source in SOURCES for each in source(context)), key=lambda each: each.urgency):
        by_page.setdefault(each.url, each)
    met: Counter[tuple[Urgency, str]] = Counter()

    def repeats(each: ToDo) -> int:
        met[sort := (each.urgency, each.icon)] += 1
        return 1 if each.urgency == Urgency.CALLED else met[sort]

    return sorted(by_page.values(), key=repeats)
