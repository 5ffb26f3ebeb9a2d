"""Checks that a free-text clue does not give its secret word away."""

from collections.abc import Iterable

from .tokens import canonical


def gives_away(text: str, words: Iterable[str], language: str = "FR") -> bool:
    """Tell whether the clue `text` holds one of `words`."""
    return any(f" {canonical(word, language)} " in f" {canonical(text, language)} " for word in words)
