"""Cleaning of short texts that players type."""

import unicodedata

# Joiners are part of emoji and of several scripts; other invisible characters only serve to deceive.
KEPT_INVISIBLES = {"\u200c", "\u200d"}
HIDDEN = {"Cc", "Cf", "Cs"}


def one_line(text: str) -> str:
    """Collapses white space, and drops control characters, lone surrogates and direction overrides."""
    visible = (
        character
        for character in text
        if character.isspace() or character in KEPT_INVISIBLES or unicodedata.category(character) not in HIDDEN
    )
    return unicodedata.normalize("NFC", " ".join("".join(visible).split())).strip(" \u200c\u200d")
