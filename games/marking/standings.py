"""Who leads."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeVar

K = TypeVar("K")


class Scorer(NamedTuple):
    id: int | None
    name: str
    table: str
    score: int
    # The part of `score` that the last question brought.
    points: int = 0


class Standing(NamedTuple):
    """A player's line, or a table's, which has no id."""

    id: int | None
    name: str
    table: str
    score: int
    points: int
    rank: int
    # Places gained on the last question.
    move: int


def ranks(scores: Mapping[K, int]) -> dict[K, int]:
    """Ties share a rank: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first.setdefault(score, place)
    return {key: first[score] for key, score in scores.items()}


def of_players(scorers: Iterable[Scorer]) -> list[Standing]:
    """Best first. Those who tie keep their order."""
    ordered = sorted(scorers, key=lambda scorer: -scorer.score)
    earlier = {place: scorer.score - scorer.points for place, scorer in enumerate(ordered)}
    now = ranks({place: scorer.score for place, scorer in enumerate(ordered)})
    # Until someone has scored, nobody has a place to lose.
    before = ranks(earlier) if any(earlier.values()) else now
    return [Standing(*scorer, now[place], before[place] - now[place]) for place, scorer in enumerate(ordered)]


def ahead_of(lines: Iterable[Standing]) -> dict[int, Standing]:
    """From lines that are best first: for each rank but the first, the nearest line above it."""
    return {line.rank: above for above, line in pairwise(lines) if above.rank != line.rank}


def of_tables(scorers: Iterable[Scorer]) -> list[Standing]:
    """A table's score is the mean of its players'."""
    tables: dict[str, list[Scorer]] = defaultdict(list)
    for scorer in scorers:
        if scorer.table:
            tables[scorer.table].append(scorer)
    means = []
    for name, seated in tables.items():
        score = round(sum(each.score for each in seated) / len(seated))
        before = round(sum(each.score - each.points for each in seated) / len(seated))
        means.append(Scorer(None, name, name, score, score - before))
    return of_players(means)
