"""Folds the spellings of one sound together, so that "farmacie" and "pharmacie" compare equal."""

import re
from functools import lru_cache

# Applied in order. A capital stands for a sound that has no letter of its own.
_GENERAL = (
    (r"ph", "f"),
    (r"y", "i"),
    (r"ch(?=[lnr])", "k"),
    (r"s?ch|sh", "S"),
    (r"h", ""),
    (r"x?s?c(?=[ei])", lambda match: "ks" if match[0][0] == "x" else "s"),
    (r"c?qu?|ck?", "k"),
    (r"x(?!$)", "ks"),
    (r"z", "s"),
    (r"(.)\1+", r"\1"),
)
_FRENCH = (
    (r"(?<=[^s])ti(?=on|el|a[lu]|eu)", "si"),
    (r"ge(?=[ao])|g(?=[ei])", "j"),
    (r"gu(?=[aeio])", "g"),
    (r"e?au", "o"),
    (r"oeu", "eu"),
    (r"w", "ou"),
    (r"m(?=[bp])", "n"),
    (r"[ae]?in(?![aeiou])", "In"),
    (r"en(?![aeiou])", "an"),
    (r"[ae]i", "e"),
    (r"(?<=...)(?:es?|s|(?<=[iu])x)$", ""),
)
_ENGLISH = ((r"ea|ie|ei", "e"), (r"(?<=...)e$", ""))
_RULES = {
    language: [(re.compile(pattern), sound) for pattern, sound in _GENERAL + rules]
    for language, rules in (("FR", _FRENCH), ("EN", _ENGLISH), ("", ()))
}


@lru_cache(maxsize=4096)
def sound_of(word: str, language: str) -> str:
    """Return a rough pronunciation of a folded word. It is only good for comparing with another."""
    for pattern, sound in _RULES.get(language, _RULES[""]):
        word = pattern.sub(sound, word)
    return word
