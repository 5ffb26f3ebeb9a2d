"""Character-level normalisation: what differs from one keyboard to the next."""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = re.compile("[’‘ʼʻʹ´`′]")
_DASHES = re.compile("[‐‑‒–—−]")
_INVISIBLES = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_UNUSUAL = re.compile(f"[{''.join(each.pattern[1:-1] for each in (_APOSTROPHES, _DASHES, _INVISIBLES, _CONTROLS))}]")
# Without a break there, 10² would fold to 102 and 1½ to 11/2.
_BEFORE_SMALL_DIGITS = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹¼½¾])")
# Latin accents and tones, then Arabic vowel signs. Other scripts need their marks to tell words apart.
_ACCENTS = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u064b-\u0652]")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae", "þ": "th"} | dict(zip("ɖɗđðɛǝəɔøŋɲɓƙƒʋɣƴɩıʊłħ", "ddddeeeoonnbkfvgyiiulh", strict=True))
)


# An import tidies and folds each text of a row several times over.
@lru_cache(maxsize=4096)
def tidy(text: str) -> str:
    """Return `text` with one kind of apostrophe, dash and space. Case and accents are kept."""
    if not _UNUSUAL.search(composed := unicodedata.normalize("NFC", text)):
        return " ".join(composed.split())
    visible = _CONTROLS.sub(" ", _INVISIBLES.sub("", text))
    return " ".join(_DASHES.sub("-", _APOSTROPHES.sub("'", unicodedata.normalize("NFC", visible))).split())


def spelling(text: str) -> str:
    """Return the form that strict questions compare. Most keyboards have no `œ`, so `oe` stands for it."""
    return tidy(text).lower().replace("œ", "oe").replace("æ", "ae")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return `text` in lower case and plain letters, for searching. Punctuation is kept."""
    if text.isascii() and text.isalpha():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", _BEFORE_SMALL_DIGITS.sub(" ", tidy(text))).casefold()
    bare = _ACCENTS.sub("", decomposed)
    return tidy(bare if bare.isascii() else bare.translate(_PLAIN_LETTERS))


def word_set(words: str) -> frozenset[str]:
    """Return the space-separated `words` as a set, so that a long list of them stays readable."""
    return frozenset(words.split())
