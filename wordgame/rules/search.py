"""The exact best moves. The whole lexicon is sorted into score brackets at once, and only the top ones are opened."""

import heapq
from collections import defaultdict
from collections.abc import Iterator

from .lexicon import Lexicon, tally
from .scoring import FULL_ROW_BONUS, MULTIPLIERS, Move, Position, best_placing
from .tiles import ALPHABET, JOKER, VALUES

# Sets of words, by the points that their tiles make and the value of the yellows that they leave.
Brackets = dict[tuple[int, int], int]


def best_move(lexicon: Lexicon, position: Position) -> tuple[int, Move] | None:
    return next(ranked_moves(lexicon, position, lexicon.everything), None)


def ranked_moves(lexicon: Lexicon, position: Position, vocabulary: int) -> Iterator[tuple[int, Move]]:
    """Each word that can be spelt, at its best placing, from the highest score down."""
    waiting: list[tuple[int, int, Move]] = []
    for ceiling, words in sorted(_by_ceiling(lexicon, position, vocabulary).items(), reverse=True):
        for word in lexicon.members(words):
            if found := best_placing(position, word):
                heapq.heappush(waiting, (-found[0], lexicon.ranks[word], found[1]))
            while waiting and -waiting[0][0] >= ceiling:
                points, _, move = heapq.heappop(waiting)
                yield -points, move
    for points, _, move in sorted(waiting):
        yield -points, move


def _by_ceiling(lexicon: Lexicon, position: Position, vocabulary: int) -> dict[int, int]:
    """A word scores its ceiling, unless a yellow joker has to push out a letter."""
    held = position.rack + position.yellows
    brackets: Brackets = {(0, 0): vocabulary & _spellable(lexicon, held)}
    brackets = _split(brackets, lexicon.full_row, FULL_ROW_BONUS)
    for letter in set(held) - {JOKER}:
        value = VALUES[letter]
        for copy, uses_it in enumerate(lexicon.more_than[letter][: held.count(letter)]):
            brackets = _split(brackets, uses_it, value, value if copy < position.yellows.count(letter) else 0)
        for slot, kind in enumerate(position.layout):
            if kind in MULTIPLIERS:
                brackets = _split(brackets, lexicon.at_slot[slot][letter], value * (MULTIPLIERS[kind] - 1))
    ceilings: dict[int, int] = defaultdict(int)
    for (points, penalty), words in brackets.items():
        ceilings[points - penalty if penalty else 2 * points] |= words
    return ceilings


def _spellable(lexicon: Lexicon, held: str) -> int:
    jokers = held.count(JOKER)
    shortfalls = (
        words for letter in ALPHABET for words in lexicon.more_than[letter][held.count(letter) :][: jokers + 1]
    )
    return lexicon.everything ^ tally(shortfalls, jokers + 1)[jokers]


def _split(brackets: Brackets, winners: int, gain: int, loss: int = 0) -> Brackets:
    """`winners` make `gain` more points, and the other words leave `loss` more behind."""
    split: Brackets = defaultdict(int)
    for (points, penalty), words in brackets.items():
        inside = words & winners
        if inside:
            split[points + gain, penalty] |= inside
        if inside != words:
            split[points, penalty + loss] |= words ^ inside
    return split
