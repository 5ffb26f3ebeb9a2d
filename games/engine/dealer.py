"""Takes questions from the bank for one room: none twice, and none that a later round needs."""

import dataclasses
import json
import zlib
from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from games.engine.fingerprints import want_fields
from games.engine.state import DealtCard, State
from games.questions import judge
from games.questions.cards import Card, Want

# Two questions can ask one fact in other words. This many are looked at for an answer not yet heard.
CANDIDATES = 4


class Bank(Protocol):
    def pick(self, want: Want, count: int, exclude: Collection[int], rng: Random) -> list[int]: ...
    def card(self, question_id: int, rng: Random) -> Card | None: ...
    def themes_with(self, want: Want, count: int, exclude: Collection[int]) -> list[str]: ...


class OrderedBank(Bank):
    """It has questions of its own, which come before any other and in an order that the dealer keeps.

    Their themes, difficulties and countries are only preferences. Its `themes_with` may offer "", for no theme.
    """

    @abstractmethod
    def next_card(self, want: Want, exclude: Collection[int], rng: Random) -> Card | None: ...

    @abstractmethod
    def count_for(self, want: Want) -> int:
        """How many of its own could serve."""


class BankExhausted(Exception):
    """Nothing is left to draw: sudden death went on, or an editor retired questions during the game."""


@dataclass(frozen=True)
class Need:
    """`count` questions of the first of `wants` that the bank can supply; with `themes`, in each of that many."""

    count: int
    wants: tuple[Want, ...]
    themes: int = 0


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

    def take(self, wants: Sequence[Want]) -> DealtCard:
        rng = self.rng()
        for want in wants:
            if card := self._next_in_order(want, rng) or self._drawn(want, rng):
                self.state["used"].append(card["id"] or 0)
                self.state["used_answers"].append(_sound(card))
                return {"card": card, "want": dict(vars(want))}
        raise BankExhausted

    def has(self, want: Want, count: int) -> bool:
        return len(self.bank.pick(want, count, self._withheld(), self.rng())) == count

    def themes(self, count: int) -> list[str]:
        return self.bank.themes_with(Want(), count, self._withheld())

    def _next_in_order(self, want: Want, rng: Random) -> Card | None:
        return self.bank.next_card(want, self._withheld(), rng) if isinstance(self.bank, OrderedBank) else None

    def _drawn(self, want: Want, rng: Random) -> Card | None:
        drawn = (self.bank.card(pk, rng) for pk in self._candidates(want, rng))
        cards = (card for card in drawn if card and _fits(card, want))
        if not (first := next(cards, None)):
            return None
        heard = self.state["used_answers"]
        card = first if _sound(first) not in heard else next((c for c in cards if _sound(c) not in heard), first)
        # Of its themes, the one that it was drawn for is the one to show.
        card["theme"] = want.theme or card["theme"]
        return card

    def _candidates(self, want: Want, rng: Random) -> Iterator[int]:
        """What was set aside at the start comes first, which spares most draws a search of the bank."""
        stock = self.state.get("stock", {}).get(_shelf(self.state["round"], want), ())
        yield from [pk for pk in stock if pk not in self.state["used"]][:CANDIDATES]
        yield from self.bank.pick(want, CANDIDATES, self._withheld(), rng)

    def _withheld(self) -> list[int]:
        later = self.state["reserved"][self.state["round"] + 1 :]
        return [*self.state["used"], *(pk for round_ in later for pk in round_)]


@dataclass
class Reservation:
    # For each round, its questions.
    rounds: list[list[int]]
    # The same questions, by round and kind.
    stock: dict[str, list[int]] = field(default_factory=dict)
    shortages: list[Shortage] = field(default_factory=list)


def reserve(bank: Bank, needs: Sequence[Sequence[Need]], rng: Random) -> Reservation:
    """Sets questions aside for each round, the choosiest needs first, and says what is missing."""
    reservation = Reservation([[] for _ in needs])
    listed = [(index, need) for index, round_ in enumerate(needs) for need in round_]
    if isinstance(bank, OrderedBank):
        # Among needs that the same questions can meet, earlier rounds get the earlier questions.
        listed = [(index, _without_themes(need)) for index, need in listed]
        listed.sort(key=lambda item: bank.count_for(item[1].wants[0]))
    else:
        listed.sort(key=lambda item: _choosiness(item[1]), reverse=True)
    for index, need in listed:
        taken = [pk for round_ in reservation.rounds for pk in round_]
        found = (_fill_themes if need.themes else _fill)(bank, need, taken, rng)
        for want, picked in found.items():
            reservation.rounds[index] += picked
            reservation.stock.setdefault(_shelf(index, want), []).extend(picked)
        available = len(found) if need.themes else sum(map(len, found.values()))
        if available < (need.themes or need.count):
            reservation.shortages.append(Shortage(index, need, available))
    reservation.shortages.sort(key=lambda shortage: shortage.round)
    return reservation


def _fill(bank: Bank, need: Need, taken: list[int], rng: Random) -> dict[Want, list[int]]:
    for want in need.wants:
        if len(picked := bank.pick(want, need.count, taken, rng)) == need.count:
            break
    return {want: picked}


def _fill_themes(bank: Bank, need: Need, taken: list[int], rng: Random) -> dict[Want, list[int]]:
    themes = bank.themes_with(need.wants[0], need.count, taken)
    rng.shuffle(themes)
    found: dict[Want, list[int]] = {}
    for theme in themes:
        # A question can belong to two themes, so each is checked again.
        want = dataclasses.replace(need.wants[0], theme=theme)
        if len(picked := bank.pick(want, need.count, taken, rng)) == need.count:
            found[want], taken = picked, taken + picked
        if len(found) == need.themes:
            break
    return found


def _shelf(round_: int, want: Want) -> str:
    return f"{round_}:{zlib.crc32(json.dumps(want_fields(want)).encode()):x}"


def _fits(card: Card, want: Want) -> bool:
    """An editor may have changed a question since it was set aside."""
    return card["type"] in want.types and len(card["clues"]) >= want.clues and want.letter in ("", card["letter"])


def _choosiness(need: Need) -> tuple[bool, ...]:
    want = need.wants[0]
    return bool(want.country), bool(want.theme), bool(want.difficulty), bool(need.themes), want.clues > 3


def _without_themes(need: Need) -> Need:
    return Need(need.count * (need.themes or 1), need.wants)


def _sound(card: Card) -> int:
    return zlib.crc32(judge.canonical(card["answer"], card["language"]).encode())
