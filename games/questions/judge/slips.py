"""Tells a misspelling of one word from a different word."""

from rapidfuzz.distance import OSA

from .lexicon import is_word, is_word_anywhere
from .sounds import sound_of


def is_slip(typed: str, expected: str, language: str) -> bool:
    """Tell whether the folded word `typed` is a forgivable way to write `expected`."""
    if min(len(typed), len(expected)) < 3 or not (typed + expected).isalpha():
        return False
    if typed in (expected + "s", expected + "x") or expected in (typed + "s", typed + "x"):
        return True
    if is_word(typed, language) or (is_word_anywhere(typed) and not is_word(expected, language)):
        return False
    typed_sound, expected_sound = sound_of(typed, language), sound_of(expected, language)
    if typed_sound == expected_sound:
        return True
    if typed[0] != expected[0] and typed_sound[:1] != expected_sound[:1]:
        return False
    return OSA.distance(typed, expected) <= (0 if len(expected) < 5 else 1 if len(expected) < 9 else 2)
