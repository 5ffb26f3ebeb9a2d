"""A part is drawn once for each set of facts, whichever room or viewer it is for."""

import secrets
import time
from functools import lru_cache
from hashlib import blake2b
from html import escape
from typing import Any

import orjson
from django.template import Context, Engine
from django.utils.safestring import SafeString

# Enough for a few hundred games in play, and about 4 MB.
PARTS_KEPT = 2048
# So that what a template looks up, such as a theme's name, does not grow old.
PARTS_KEPT_SECONDS = 60
KEYING = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS
# No player can write it. It is all digits, so that a route takes a blank for a number too.
_GAP = str(2**64 + secrets.randbits(64))


class Blank:
    """A fact that the template only prints, with no filter, or tests for truth. One drawing serves all its values.

    It may go in a `url` tag if it needs no quoting.
    """

    __slots__ = ("number", "value")

    def __init__(self, value: str | int | None) -> None:
        self.value = value
        self.number: int | None = None

    def __bool__(self) -> bool:
        return bool(self.value)

    def __str__(self) -> str:
        return str(self.value) if self.number is None else f"{_GAP}{self.number}{_GAP}"


def drawn(template: str, facts: dict[str, Any], language: str | None) -> SafeString:
    values: list[str] = []

    def key_of(fact: object) -> object:
        if type(fact) is Blank:
            fact.number = len(values)
            values.append(escape(value) if isinstance(value := fact.value, str) else str(value))
            return {"blank": bool(value)}
        return tuple(fact) if isinstance(fact, tuple) else repr(fact)

    digest = blake2b(orjson.dumps(facts, key_of, KEYING)).digest()
    kept = _shelf(template, language, int(time.monotonic() // PARTS_KEPT_SECONDS), digest)
    if not kept:
        kept[:] = render(template, facts).split(_GAP)
    if not values:
        return SafeString(kept[0])
    pieces = kept.copy()
    pieces[1::2] = [values[int(number)] for number in kept[1::2]]
    return SafeString("".join(pieces))


def render(template: str, context: dict[str, Any]) -> SafeString:
    # Parts show whole numbers, which no language of the site writes differently.
    html = Engine.get_default().get_template(template).render(Context(context, use_l10n=False))
    # Indentation would be a third of every push.
    return SafeString("\n".join(filter(None, map(str.strip, html.split("\n")))))


@lru_cache(maxsize=PARTS_KEPT)
def _shelf(template: str, language: str | None, period: int, digest: bytes) -> list[str]:
    """Where one drawing is kept, cut at its blanks. The caller fills it, so that the cache holds no facts."""
    return []
