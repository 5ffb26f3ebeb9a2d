"""The built-in word list, and how `make words` makes it. `french/README.md` credits its sources."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from .tiles import LONGEST_WORD, fits_board, fold
from .wordlists import ADDED, REMOVED

WORDS_FILE = Path(__file__).with_name("french") / "words.txt"
# Case-bound symbols, words never to suggest, and forbidden ones.
NOT_WORDS = {"||", "--", "{}"}
NEEDS_AFFIX = "()"
VOWELS = set("AEIOUY")
# Below this, pyspellchecker's list is mostly abbreviations.
SHORTEST_COUNTED = 4


class Suffix(NamedTuple):
    strip: int
    add: str
    condition: re.Pattern[str]


def build(report: Callable[[str], object] = lambda line: None) -> list[str]:
    """The playable words, commonest first."""
    return WORDS_FILE.read_text("ascii").split()


def generate(affixes: str, stems: str) -> list[str]:
    """What `WORDS_FILE` must hold, given the two files of a Hunspell dictionary."""
    forms = {fold(form) for form in inflect(affixes, stems)}
    counts = _counts()
    # pyspellchecker has countries in lower case; the other dictionary knows them for names.
    names = {fold(entry.partition("/")[0]) for entry in stems.splitlines() if entry[:1].isupper()}
    found = forms | {word for word in counts if len(word) >= SHORTEST_COUNTED} - names
    words = {word for word in found if fits_board(word) and VOWELS & set(word)} - REMOVED | ADDED
    return sorted(words, key=lambda word: (-counts[word], word))


def inflect(affixes: str, stems: str) -> Iterator[str]:
    """Every form of the lower-case stems that is short enough to play."""
    suffixes, units = _read_affixes(affixes)
    for entry in stems.splitlines()[1:]:
        stem, _, joined = entry.partition("\t")[0].partition("/")
        flags = _flags(joined)
        if not (stem.isalpha() and stem.islower()) or flags & NOT_WORDS:
            continue
        if NEEDS_AFFIX not in flags and len(stem) <= LONGEST_WORD:
            yield stem
        for flag in flags.union(*(units[flag] for flag in flags if flag in units)):
            for strip, add, condition in suffixes.get(flag, ()):
                if len(stem) - strip + len(add) > LONGEST_WORD:
                    break
                if condition.search(stem):
                    yield stem[: len(stem) - strip] + add


def _read_affixes(affixes: str) -> tuple[dict[str, list[Suffix]], dict[str, set[str]]]:
    """Each flag's suffixes, shortest result first; and the flags that a unit takes on through its empty prefix."""
    suffixes: dict[str, list[Suffix]] = defaultdict(list)
    units: dict[str, set[str]] = defaultdict(set)
    for fields in map(str.split, affixes.splitlines()):
        if len(fields) < 5 or fields[0] not in ("SFX", "PFX"):
            continue
        kind, flag, strip, affix, condition = fields[:5]
        add, _, joined = affix.partition("/")
        if kind == "PFX" and flag.startswith("U") and add == "0":
            units[flag] |= _flags(joined)
        elif kind == "SFX" and NEEDS_AFFIX not in _flags(joined):
            stripped = 0 if strip == "0" else len(strip)
            suffixes[flag].append(Suffix(stripped, "" if add == "0" else add, re.compile(f"{condition}$")))
    for rules in suffixes.values():
        rules.sort(key=lambda rule: len(rule.add) - rule.strip)
    return suffixes, units


def _flags(joined: str) -> set[str]:
    return {joined[start : start + 2] for start in range(0, len(joined), 2)}


def _counts() -> Counter[str]:
    packed = files("spellchecker").joinpath("resources/fr.json.gz").read_bytes()
    counts: Counter[str] = Counter()
    for word, count in json.loads(gzip.decompress(packed)).items():
        if len(word) <= LONGEST_WORD:
            counts[fold(word)] += count
    return counts
