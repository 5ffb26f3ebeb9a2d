"""The word lists that tell a slip from another real word. They come with pyspellchecker and load on first use."""

import gzip
import json
from functools import cache
from importlib.resources import files

from .letters import fold

LANGUAGES = ("FR", "EN")


def warm_up() -> None:
    """Load the word lists now, so that the first verdict does not wait for them."""
    for language in LANGUAGES:
        _load(language)


def is_word(folded: str, language: str) -> bool:
    """Tell whether `folded` is a word of `language`. A language without a list borrows all the others."""
    if language in LANGUAGES:
        return folded in _load(language)
    return is_word_anywhere(folded)


def is_word_anywhere(folded: str) -> bool:
    return any(folded in _load(language) for language in LANGUAGES)


@cache
def _load(language: str) -> frozenset[str]:
    packed = files("spellchecker").joinpath(f"resources/{language.lower()}.json.gz").read_bytes()
    return frozenset(fold(" ".join(json.loads(gzip.decompress(packed)))).split())
