"""Counting what a crowd said."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.prompts import moves
from games.engine.prompts.moves import choice_of
from games.questions.cards import Card
from games.questions.judge.letters import fold, spelling

# A hyphen or an apostrophe between two letters. Beside a digit it may be a sign.
JOINS = re.compile(r"(?<=[^\W\d])[-'](?=[^\W\d])")


class Said(NamedTuple):
    """One of the choices, or one wording that was typed."""

    text: str
    times: int
    correct: bool


def is_right(card: Card, given: str) -> bool:
    """The engine's verdict, under the names that programs have called it by."""
    return moves.is_right(card, given)


def wording(card: Card, typed: str) -> str:
    """What answers that read the same have in common."""
    return spelling(typed) if card["strict"] else JOINS.sub(" ", fold(typed)).rstrip(" .!?") or fold(typed)


def tally(card: Card, answers: Iterable[tuple[str, bool]]) -> list[Said]:
    """From each answer's text and verdict: the choices in their order, or the wordings from the commonest down."""
    given = Counter(answer for answer in answers if answer[0])
    if card["choices"]:
        chosen: Counter[str | None] = Counter()
        for (text, correct), times in given.items():
            chosen[card["answer"] if correct else choice_of(card, text)] += times
        return [Said(choice, chosen[choice], choice == card["answer"]) for choice in card["choices"]]
    alike: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for (text, correct), times in given.items():
        alike[wording(card, text), correct][text] = times
    said = [Said(texts.most_common(1)[0][0], texts.total(), correct) for (_, correct), texts in alike.items()]
    return sorted(said, key=lambda each: (-each.times, not each.correct, each.text))
