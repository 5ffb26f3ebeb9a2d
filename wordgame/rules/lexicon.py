"""The playable words, indexed for the search. A set of words is one big integer, with a bit for each."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from .tiles import ALPHABET, LONGEST_WORD
from .wordlists import OFFENSIVE


class Lexicon:
    def __init__(self, words: Iterable[str]) -> None:
        """`words` come commonest first."""
        self.ranks = {word: rank for rank, word in enumerate(dict.fromkeys(words))}
        self.words = list(self.ranks)
        self.everything = self.commonest(len(self.words))
        rows = "".join(word.ljust(LONGEST_WORD) for word in reversed(self.words)).encode("ascii")
        columns = [rows[slot::LONGEST_WORD] for slot in range(LONGEST_WORD)]
        # at_slot[3]["E"] is the words whose fourth letter is E; more_than["E"][1], those with more than one E.
        self.at_slot = [{letter: _where(column, letter) for letter in ALPHABET} for column in columns]
        self.more_than = {letter: tally((slot[letter] for slot in self.at_slot), LONGEST_WORD) for letter in ALPHABET}
        self.full_row = self.everything & ~_where(columns[-1], " ")

    def __contains__(self, word: str) -> bool:
        return word in self.ranks

    def __len__(self) -> int:
        return len(self.words)

    def commonest(self, count: int) -> int:
        return (1 << min(count, len(self.words))) - 1

    @cached_property
    def polite(self) -> int:
        return self.everything & ~sum(1 << self.ranks[word] for word in OFFENSIVE if word in self)

    def starting_with(self, start: str) -> Iterator[str]:
        chosen = self.everything
        for slot, letter in zip(self.at_slot, start, strict=False):
            chosen &= slot[letter]
        return self.members(chosen)

    def members(self, chosen: int) -> Iterator[str]:
        """Commonest first."""
        while chosen:
            lowest = chosen & -chosen
            chosen ^= lowest
            yield self.words[lowest.bit_length() - 1]


def tally(sets: Iterable[int], depth: int) -> list[int]:
    """Item k is the words that are in more than k of the sets."""
    over = [0] * depth
    for members in sets:
        for level in range(depth - 1, 0, -1):
            over[level] |= over[level - 1] & members
        over[0] |= members
    return over


def _where(column: bytes, letter: str) -> int:
    digits = bytearray(b"0" * 256)
    digits[ord(letter)] = ord("1")
    return int(b"0" + column.translate(digits), 2)
