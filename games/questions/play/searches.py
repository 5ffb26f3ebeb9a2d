"""The statements that find questions for a draw, in a time that does not grow with the bank."""

import time
from collections.abc import Callable, Sequence, Set
from functools import cache
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.questions.models import LOTS, Question
from mindsoccer.hosting.prepared import PreparedIds, PreparedRows

# Counting a long list is a sixth of a draw. If it has shrunk meanwhile, draws are only slower.
LONG_FOR_SECONDS = 60

# Rows whose `member` is a question's id.
Members = QuerySet[Any]
# The questions that fit, given a difficulty to lean to, if any, and the players who must not have met them.
Fitting = Callable[[str, Sequence[Any]], QuerySet[Question]]


class Search:
    """For one want. Its statements are kept, and never the questions that they found."""

    def __init__(self, fitting: Fitting, types: Sequence[str], lists: Sequence[Members]) -> None:
        def along_the_lots(type_: str, leaning: str, most: int) -> PreparedRows:
            def build(low: Any, high: Any, *players: Any) -> QuerySet[Any, Any]:
                pool = fitting(leaning, players).filter(type=type_, lot__gte=low, lot__lte=high)
                return pool.order_by("lot").values_list("lot", "pk")[:most]

            return PreparedRows(build)

        self._types, self._along_the_lots = types, cache(along_the_lots)
        self._listings = cache(lambda short: [Listing(fitting, members, short) for members in lists])

    def short_list(self, short: int) -> "Listing | None":
        """One that names every fitting question and few others, if there is such."""
        return next((listing for listing in self._listings(short) if listing.is_short()), None)

    def window(
        self, start: int, size: int, taken: Set[int], leaning: str = "", players: Sequence[int] = ()
    ) -> list[int]:
        """Up to `size` ids that follow the lot `start`, wrapping round. The indexes keep each type's lots apart."""

        def first_free(type_: str, low: int, high: int, count: int) -> list[tuple[int, int]]:
            # Few of `taken` lie in any window, and leaving them out here lets one statement serve every draw.
            most = size
            while True:
                rows = self._along_the_lots(type_, leaning, most)(low, high, *players)
                if len(free := [(lot, pk) for lot, pk in rows if pk not in taken]) >= count or len(rows) < most:
                    return free
                most *= 2

        found: list[tuple[int, int]] = []
        for low, high in ((start, LOTS - 1), (0, start - 1)):
            if missing := size - len(found):
                rows: list[tuple[int, int]] = []
                for type_ in self._types:
                    # Once the window is full, a rarer type need not be searched beyond its end.
                    end = rows[-1][0] if len(rows) == missing else high
                    rows = sorted([*rows, *first_free(type_, low, end, missing)])[:missing]
                found += rows
        return [pk for _lot, pk in found]


class Listing:
    """A theme, a category or a batch. It is read whole if it has no more than `short` members."""

    def __init__(self, fitting: Fitting, members: Members, short: int) -> None:
        def pool(leaning: str) -> PreparedIds:
            # With no limit, PostgreSQL may expect a long list, and spend 50 ms compiling the statement.
            return PreparedIds(lambda *players: _within(fitting(leaning, players), members)[: short + 1])

        self._beyond = PreparedIds(lambda: members.order_by().values("member")[short : short + 1])
        self._pools = cache(pool)
        self._long_until = 0.0

    def is_short(self) -> bool:
        if time.monotonic() < self._long_until:
            return False
        if is_long := bool(self._beyond()):
            self._long_until = time.monotonic() + LONG_FOR_SECONDS
        return not is_long

    def pool(self, leaning: str, players: Sequence[int]) -> set[int]:
        return set(self._pools(leaning)(*players))


def has(rows: QuerySet[Any]) -> Coalesce:
    """`Exists`, but asked row by row. PostgreSQL makes joins of EXISTS, misjudges their size, and sorts the bank."""
    return Coalesce(Subquery(rows.order_by().values(found=Value(True))[:1]), False)


def _within(questions: QuerySet[Question], short_list: Members) -> QuerySet[Any]:
    """The ids of `questions`. Starting from the short list leaves SQLite, which keeps no statistics, no slow plan."""
    members = short_list.filter(has(questions.filter(pk=OuterRef("member"))))
    return members.order_by().values_list("member", flat=True)
