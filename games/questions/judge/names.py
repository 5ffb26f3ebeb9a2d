"""The shorter ways to name a person."""

from .letters import fold, tidy, word_set
from .numerals import read_roman

# A name may go without these: "Beethoven", "Vinci".
_LOOSE_PARTICLES = word_set("de d du des la le l van von der den da di del dos al el ibn")
# These are part of the family name: "Ben Ali", "Mac Mahon".
_BOUND_PARTICLES = word_set("ben bin mac mc saint sainte st")
_PARTICLES = _LOOSE_PARTICLES | _BOUND_PARTICLES
_SUFFIXES = word_set("jr junior sr senior fils pere")


def short_names(name: str) -> list[str]:
    """Return the forms of a person's `name` that keep the family name and add nothing wrong."""
    words = tidy(name).replace(",", " ").split()
    if len(words) > 1 and _plain(words[-1]) in _SUFFIXES:
        shorter = [" ".join(words[:-1]), *short_names(" ".join(words[:-1]))]
        return shorter + [f"{form} {words[-1]}" for form in shorter]
    # A monarch has no family name, and "Louis" alone is not Louis XIV.
    for position, word in enumerate(words[1:], start=1):
        if word[0].isdigit() or (word.startswith(("I", "V", "X")) and read_roman(fold(word), follows_a_word=True)):
            return [" ".join(words[: position + 1])]
    # Nor is an epithet a family name: "Alexandre le Grand".
    if len(words) < 2 or words[1] in {"le", "la", "the"} or words[1].startswith("l'"):
        return []

    start = len(words) - 1
    while start > 0 and _plain(words[start - 1]) in _PARTICLES and (start > 1 or _plain(words[0]) != "ben"):
        start -= 1
    given, family = words[:start], words[start:]
    forms = [words[position:] for position in range(1, start + 1)]
    while len(family) > 1 and _plain(family[0]) in _LOOSE_PARTICLES:
        family = family[1:]
        forms.append(family)
    if given:
        initials = [part[0] for word in given for part in word.split("-") if part]
        forms += [[*first, *words[start:]] for first in (given[:1], initials, initials[:1])]
        forms.append([*words[start:], *given])
    return [" ".join(form) for form in forms]


def _plain(word: str) -> str:
    return fold(word).strip(".'")
