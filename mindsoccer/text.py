"""Cleaning of short texts that players type."""

import unicodedata

# Joiners are part of emoji and of several scripts; other invisible characters only serve to deceive.
KEPT_INVISIBLES = {"\u200c", "\u200d"}


def one_line(text: str) -> str:
    """Collapses white space, and drops control characters, lone surrogates and direction overrides."""
    visible = (
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in ("Cc", "Cf", "Cs") or character in KEPT_INVISIBLES
    )
    return unicodedata.normalize("NFC", "".join(visible)).strip(" \u200c\u200d")
