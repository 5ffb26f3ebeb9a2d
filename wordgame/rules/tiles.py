"""The French set of tiles. A run of tiles is a string of capitals, in which `?` is a joker."""

import unicodedata
from collections.abc import Iterable

JOKER = "?"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
RACK_SIZE = 7
SHORTEST_WORD = 2
LONGEST_WORD = 7

_SET = {
    0: {JOKER: 2},
    1: {"E": 15, "A": 9, "I": 8, "N": 6, "O": 6, "R": 6, "S": 6, "T": 6, "U": 6, "L": 5},
    2: {"D": 3, "M": 3, "G": 2},
    3: {"B": 2, "C": 2, "P": 2},
    4: {"F": 2, "H": 2, "V": 2},
    8: {"J": 1, "Q": 1},
    10: {"K": 1, "W": 1, "X": 1, "Y": 1, "Z": 1},
}
VALUES = {face: value for value, counts in _SET.items() for face in counts}
FULL_BAG = "".join(face * count for counts in _SET.values() for face, count in counts.items())


def value_of(tiles: Iterable[str]) -> int:
    return sum(VALUES[face] for face in tiles)


def without(tiles: str, taken: Iterable[str]) -> str:
    for face in taken:
        tiles = tiles.replace(face, "", 1)
    return tiles


def lacking(tiles: str, wanted: Iterable[str]) -> str:
    return without("".join(wanted), tiles)


def fold(text: str) -> str:
    """`cœur` is COEUR. What is not a letter stays, for the caller to refuse."""
    spread = unicodedata.normalize("NFKD", text.upper().replace("Œ", "OE").replace("Æ", "AE"))
    return spread if spread.isascii() else "".join(mark for mark in spread if not unicodedata.combining(mark))


def fits_board(folded: str) -> bool:
    return SHORTEST_WORD <= len(folded) <= LONGEST_WORD and folded.isascii() and folded.isalpha() and folded.isupper()
