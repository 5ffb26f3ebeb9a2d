"""Tells a misspelling of one word from a different word."""

import re
from collections import Counter
from functools import lru_cache

from rapidfuzz.distance import OSA

from .lexicon import LANGUAGES, is_word
from .numerals import read_roman
from .sounds import sound_of

# The length from which a word can bear each kind of slip. The shorter a word, the more neighbours it has.
_SOUND_ALIKE_FROM = 3
_SWAP_FROM = 4
_MISSING_OR_EXTRA_FROM = 5
_CLOSE_LETTER_FROM = 6
_ANY_LETTER_FROM = 7
_TWO_SLIPS_FROM = 8

_VOWELS = frozenset("aeiouy")
_KEYBOARD_ROWS = ("azertyuiop", "qsdfghjklm", "wxcvbn", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_CLOSE_SOUNDS = ("dt", "bp", "fv", "vw", "gj", "cs", "sz", "ck", "kq")
_CLOSE_LETTERS = " ".join(_KEYBOARD_ROWS + _CLOSE_SOUNDS)


def is_slip(typed: str, expected: str, language: str) -> bool:
    """Tell whether the folded word `typed` is a forgivable way to write `expected`."""
    if not (_can_bear_a_slip(expected) and typed.isalpha() and len(typed) >= _SOUND_ALIKE_FROM):
        return False
    if _is_plural_of(typed, expected) or _is_plural_of(expected, typed):
        return True
    is_name = not is_word(expected, language)
    if is_word(typed, language):
        # Another real word is another answer, unless a name only lost or gained a double letter: "de Gaule".
        return is_name and _undoubled(typed) == _undoubled(expected)
    typed_sound, expected_sound = sound_of(typed, language), sound_of(expected, language)
    if typed_sound == expected_sound:
        return True
    # Names cross languages, and each list knows some that the other lacks: Manet and Monet.
    if any(is_word(typed, other) and (is_name or is_word(expected, other)) for other in LANGUAGES):
        return False
    if typed[0] != expected[0] and typed_sound[:1] != expected_sound[:1]:
        return False
    return _is_typing_error(typed, expected) or (
        len(expected) >= _TWO_SLIPS_FROM and _one_letter_apart(typed_sound, expected_sound)
    )


@lru_cache(maxsize=4096)
def _can_bear_a_slip(word: str) -> bool:
    """In a numeral or an abbreviation every letter counts: XVIII, HTTP and HTTPS."""
    is_abbreviation = word.isascii() and _VOWELS.isdisjoint(word)
    is_numeral = not word.isalpha() or read_roman(word, follows_a_word=True) is not None
    return len(word) >= _SOUND_ALIKE_FROM and not is_abbreviation and not is_numeral


def _is_plural_of(plural: str, singular: str) -> bool:
    return plural == singular + "s" or (singular.endswith("u") and plural == singular + "x")


def _is_typing_error(typed: str, expected: str) -> bool:
    distance = OSA.distance(typed, expected, score_cutoff=2)
    if distance > 2:
        return False
    if _replaces_a_letter(typed, expected):
        return distance == 1 and len(expected) >= _length_to_bear_replacement(typed, expected)
    if distance == 2:
        return min(len(typed), len(expected)) >= _TWO_SLIPS_FROM
    return max(len(typed), len(expected)) >= (_SWAP_FROM if len(typed) == len(expected) else _MISSING_OR_EXTRA_FROM)


def _one_letter_apart(typed: str, expected: str) -> bool:
    return OSA.distance(typed, expected) == 1 and not _replaces_a_letter(typed, expected)


def _replaces_a_letter(typed: str, expected: str) -> bool:
    """Fingers mostly drop, add and swap letters, whereas different words mostly differ by replacing one."""
    mine, theirs = Counter(typed), Counter(expected)
    return not (mine <= theirs or theirs <= mine)


def _length_to_bear_replacement(typed: str, expected: str) -> float:
    position = next(index for index, letter in enumerate(typed) if letter != expected[index])
    pair = typed[position] + expected[position]
    if _VOWELS.issuperset(pair):
        # These vowels tell prefixes and suffixes apart: micro- and macro-, -ais and -ois, -ate and -ite.
        return float("inf") if position in (1, len(expected) - 3) else _ANY_LETTER_FROM
    return _CLOSE_LETTER_FROM if pair in _CLOSE_LETTERS or pair[::-1] in _CLOSE_LETTERS else _ANY_LETTER_FROM


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
