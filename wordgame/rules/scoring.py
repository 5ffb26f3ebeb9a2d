"""The row of seven slots, and what a word laid on it is worth."""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from .tiles import JOKER, LONGEST_WORD, VALUES, lacking, value_of, without

# A layout has a character for each slot: these two, `2` and `3` for 2L and 3L, and `.` for a plain one.
GIFT = "W"
LAST = "+"
MULTIPLIERS = {"2": 2, "3": 3}
FULL_ROW_BONUS = 10
LAYOUTS = [
    "".join(GIFT if slot in gifts else premium if slot == spot else "." for slot in range(LONGEST_WORD - 1)) + LAST
    for gifts in combinations(range(LONGEST_WORD - 1), 2)
    for spot in range(LONGEST_WORD - 1)
    for premium in MULTIPLIERS
    if spot not in gifts
]


class Position(NamedTuple):
    """All that decides what a player can score this turn."""

    layout: str
    rack: str
    yellows: str


class Move(NamedTuple):
    """A word, and the slots (from 0) that hold a joker and a yellow tile."""

    word: str
    jokers: tuple[int, ...] = ()
    yellows: tuple[int, ...] = ()

    @property
    def faces(self) -> str:
        return "".join(JOKER if slot in self.jokers else letter for slot, letter in enumerate(self.word))

    @property
    def from_yellows(self) -> str:
        faces = self.faces
        return "".join(faces[slot] for slot in self.yellows)

    @property
    def from_rack(self) -> str:
        return without(self.faces, self.from_yellows)

    def gift(self, layout: str) -> str:
        return "".join(face for face, slot in zip(self.faces, layout, strict=False) if slot == GIFT)


class Score(NamedTuple):
    letters: int
    bonus: int
    doubled: bool
    penalty: int

    @property
    def total(self) -> int:
        return (self.letters + self.bonus) * (2 if self.doubled else 1) - self.penalty


@lru_cache(maxsize=256)
def layouts_of(seed: str) -> list[str]:
    return random.Random(f"{seed}:layouts").sample(LAYOUTS, len(LAYOUTS))


def score(position: Position, move: Move) -> Score:
    slots = zip(move.faces, position.layout, strict=False)
    unused = without(position.yellows, move.from_yellows)
    return Score(
        letters=sum(VALUES[face] * MULTIPLIERS.get(slot, 1) for face, slot in slots),
        bonus=FULL_ROW_BONUS if len(move.word) == LONGEST_WORD else 0,
        doubled=not unused,
        penalty=value_of(unused),
    )


def best_placing(position: Position, word: str) -> tuple[int, Move] | None:
    """The way to spell `word` that scores most, with the fewest jokers. None if the tiles cannot spell it."""
    scored = ((score(position, move).total, move) for move in _placings(position, word))
    return max(scored, key=lambda found: found[0], default=None)


def _placings(position: Position, word: str) -> Iterator[Move]:
    held = position.rack + position.yellows
    missing = lacking(held, word)
    # A joker that is not needed can only help if it is yellow, by winning the double.
    most = min(held.count(JOKER), max(len(missing), position.yellows.count(JOKER)))
    for count in range(len(missing), most + 1):
        spots = [slot for slot, letter in enumerate(word) if count > len(missing) or letter in missing]
        for jokers in combinations(spots, count):
            faces = Move(word, jokers).faces
            if not lacking(held, faces):
                yield Move(word, jokers, _yellows_first(faces, position.yellows))


def _yellows_first(faces: str, yellows: str) -> tuple[int, ...]:
    slots = []
    for slot, face in enumerate(faces):
        if face in yellows:
            yellows = without(yellows, face)
            slots.append(slot)
    return tuple(slots)
