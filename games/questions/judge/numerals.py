"""Reads numbers written as digits, words or Roman numerals, and gives each value one spelling."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit  # type: ignore[import-untyped, unused-ignore]

from .letters import word_set

_ORDINAL_ENDING = r"(?:iemes?|emes?|eres?|ers?|res?|nde?|st|rd|th|e)"
_GROUPED_BY_SPACES = r"[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+"
# A dash is a minus sign only where it joins nothing: "-5", but not "14-18" or "U-2".
DIGITS = rf"(?:(?<![\w)])(?<!\d )-|^- )?(?:{_GROUPED_BY_SPACES}|\d+)(?:[.,]\d+)*(?:{_ORDINAL_ENDING}\b)?"
# Two short numbers only, so that a date or a span of years may be written with any separator.
FRACTION = r"(?:^-)?(?<![\d/])[1-9]\d{0,2} ?[/⁄] ?(?:10{3,6}|[1-9]\d{0,2})(?:e|eme)?(?![\w/]|[.,]\d)"

_ROMAN = re.compile(r"(m{0,3}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(e|eme|ieme|er|ere|re|th)?")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
# Well-formed numerals that are far more often a word, a unit or an abbreviation.
_ROMAN_LOOKALIKES = word_set("c d l m cc cd ci cl cm cv dc di div dix dl li mc md mi mix ml mm ire vie")

_LONGEST_NUMBER_IN_WORDS = 16
_MULTIPLIERS = {
    "FR": {"mille": 10**3, "million": 10**6, "milliard": 10**9},
    "EN": {"thousand": 10**3, "million": 10**6, "billion": 10**9},
}
_CONNECTORS = frozenset({"et", "and", "virgule", "point"})
_FRACTION, _DIGITS = re.compile(FRACTION), re.compile(DIGITS)
_MINUS_WORDS = frozenset({"moins", "minus"})


def read_digits(text: str, language: str) -> str:
    """Return the value of a match of `DIGITS`: "1 000" is "1000", "3,140" is "3.14" in French and "2e" is "2"."""
    digits = re.sub(r"[^\d.,-]", "", text)
    separator = "," if language == "EN" else r"\."
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}({separator}\d{{3}})+([.,]\d+)?", digits):
        digits = re.sub(separator, "", digits)
    elif re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})+", digits):
        digits = re.sub("[.,]", "", digits)
    # One zero pads a day or an hour. More are a code, as in 007.
    digits = re.sub(r"^0(?=\d(?!\d))", "", digits.replace(",", "."))
    return digits.rstrip("0").rstrip(".") if digits.count(".") == 1 else digits


def read_roman(word: str, *, follows_a_word: bool) -> str | None:
    """Return the value of a folded Roman numeral. One letter counts only after a word, as in "Charles X"."""
    match = _ROMAN.fullmatch(word)
    if not match or word in _ROMAN_LOOKALIKES or (len(word) == 1 and not follows_a_word):
        return None
    letters, ending = match.groups()
    if not letters or (ending and letters.strip("ivx")) or (ending in {"er", "ere", "re"} and letters != "i"):
        return None
    values = [_ROMAN_VALUES[letter] for letter in letters]
    return str(sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)))


def read_number(pieces: Sequence[str], language: str) -> tuple[str, int] | None:
    """Read the number in digits or words that starts the folded `pieces`: its value, and how many pieces it takes."""
    if pieces[0] in _MINUS_WORDS and len(pieces) > 1:
        number = _read_unsigned(pieces[1:], language)
        return ("-" + number[0], number[1] + 1) if number else None
    # Before a noun only: at the end of an answer, "seconde" is a length of time.
    if pieces[0] in {"second", "seconde"} and len(pieces) > 1:
        return "2", 1
    return _read_unsigned(pieces, language)


def _read_unsigned(pieces: Sequence[str], language: str) -> tuple[str, int] | None:
    if _FRACTION.fullmatch(pieces[0]):
        return "/".join(re.findall(r"-?\d+", pieces[0])), 1
    if _DIGITS.fullmatch(pieces[0]):
        value = read_digits(pieces[0], language)
        multiplier = _MULTIPLIERS.get(language, {}).get(pieces[1].removesuffix("s")) if len(pieces) > 1 else None
        if multiplier and re.fullmatch(r"-?\d{1,9}(\.\d{1,9})?", value):
            return f"{(Decimal(value) * multiplier).normalize():f}", 2
        return value, 1
    if language not in _MULTIPLIERS or _value_of_words(pieces[0], language) is None:
        return None
    words: list[str] = []
    for piece in pieces[:_LONGEST_NUMBER_IN_WORDS]:
        if piece not in _CONNECTORS and piece != "unieme" and _value_of_words(piece, language) is None:
            break
        words.append(piece)
    for count in range(len(words), 0, -1):
        if (spelled := _value_of_words(" ".join(words[:count]), language)) is not None:
            return spelled, count
    return None


@lru_cache(maxsize=16384)
def _value_of_words(words: str, language: str) -> str | None:
    if not re.fullmatch("[a-z ]+", words):
        return None
    # text2num knows French numbers only with their accents.
    if language == "FR":
        words = words.replace("ieme", "ième").replace("iere", "ière").replace("zero", "zéro")
    digits = alpha2digit(words, language.lower(), threshold=0)
    if language == "EN" and re.fullmatch(r"(1\d|20) [1-9]\d", digits):  # A year: "nineteen eighty-four".
        digits = digits.replace(" ", "")
    match = re.fullmatch(r"(\d+(?:[.,]\d+)?)[a-zè]*", digits)
    return read_digits(match[1], language) if match else None
