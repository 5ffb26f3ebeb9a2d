"""Takes questions from the bank for one room: none twice, and none that a later round needs."""

import dataclasses
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from games.engine.mode import Need
from games.engine.state import Dealt, State
from games.questions import judge
from games.questions.cards import Card, Want

# Two questions can ask one fact in other words. This many are looked at for an answer not yet heard.
CANDIDATES = 4


class Bank(Protocol):
    def pick(self, want: Want, count: int, exclude: Collection[int], rng: Random) -> list[int]: ...
    def card(self, question_id: int, rng: Random) -> Card: ...
    def themes_with(self, want: Want, count: int, exclude: Collection[int]) -> list[str]: ...


class BankExhausted(Exception):
    """Nothing is left to draw: sudden death went on, or an editor retired questions during the game."""


@dataclass(frozen=True)
class Shortage:
    round: int
    need: Need
    # Questions, or themes if the need is for themes.
    available: int


class Dealer:
    def __init__(self, state: State, bank: Bank) -> None:
        self.state = state
        self.bank = bank

    def rng(self) -> Random:
        self.state["rolls"] += 1
        return Random(f"{self.state['seed']}:{self.state['rolls']}")

    def deal(self, wants: Sequence[Want]) -> int:
        """Returns the new card's slot."""
        self.state["cards"].append(self.take(wants))
        return len(self.state["cards"]) - 1

    def take(self, wants: Sequence[Want]) -> Dealt:
        rng = self.rng()
        for want in wants:
            cards = (self.bank.card(pk, rng) for pk in self.bank.pick(want, CANDIDATES, self._withheld(), rng))
            if first := next(cards, None):
                heard = self.state["used_answers"]
                card = (
                    first if _sound(first) not in heard else next((c for c in cards if _sound(c) not in heard), first)
                )
                # Of its themes, the one that it was drawn for is the one to show.
                card["theme"] = want.theme or card["theme"]
                self.state["used"].append(card["id"] or 0)
                heard.append(_sound(card))
                return {"card": card, "want": dataclasses.asdict(want)}
        raise BankExhausted

    def has(self, want: Want, count: int) -> bool:
        return len(self.bank.pick(want, count, self._withheld(), self.rng())) == count

    def themes(self, count: int) -> list[str]:
        return self.bank.themes_with(Want(), count, self._withheld())

    def _withheld(self) -> list[int]:
        later = self.state["reserved"][self.state["round"] + 1 :]
        return [*self.state["used"], *(pk for round_ in later for pk in round_)]


def reserve(bank: Bank, needs: Sequence[Sequence[Need]], rng: Random) -> tuple[list[list[int]], list[Shortage]]:
    """Sets questions aside for each round, the choosiest needs first, and says what is missing."""
    reserved: list[list[int]] = [[] for _ in needs]
    shortages = []
    listed = [(index, need) for index, round_ in enumerate(needs) for need in round_]
    for index, need in sorted(listed, key=lambda item: _choosiness(item[1]), reverse=True):
        taken = [pk for round_ in reserved for pk in round_]
        found, available = _fill_themes(bank, need, taken, rng) if need.themes else _fill(bank, need, taken, rng)
        reserved[index] += found
        if available < (need.themes or need.count):
            shortages.append(Shortage(index, need, available))
    return reserved, sorted(shortages, key=lambda shortage: shortage.round)


def _fill(bank: Bank, need: Need, taken: list[int], rng: Random) -> tuple[list[int], int]:
    for want in need.wants:
        if len(found := bank.pick(want, need.count, taken, rng)) == need.count:
            break
    return found, len(found)


def _fill_themes(bank: Bank, need: Need, taken: list[int], rng: Random) -> tuple[list[int], int]:
    themes = bank.themes_with(need.wants[0], need.count, taken)
    rng.shuffle(themes)
    found: list[int] = []
    filled = 0
    for theme in themes:
        # A question can belong to two themes, so each is checked again.
        picked = bank.pick(dataclasses.replace(need.wants[0], theme=theme), need.count, taken + found, rng)
        if len(picked) == need.count:
            found, filled = found + picked, filled + 1
        if filled == need.themes:
            break
    return found, filled


def _choosiness(need: Need) -> tuple[bool, ...]:
    want = need.wants[0]
    return bool(want.country), bool(want.theme), bool(want.difficulty), bool(need.themes), want.clues > 3


def _sound(card: Card) -> int:
    return zlib.crc32(judge.canonical(card["answer"], card["language"]).encode())
