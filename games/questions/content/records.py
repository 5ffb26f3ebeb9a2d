"""A question's content as a plain value: what the bundle, the form, imports and exports all exchange."""

import hashlib
import json
import re
import unicodedata
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, NamedTuple

from games.questions.judge import fold

CLUE_POINTS = (40, 30, 20, 10)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_STRAY_SPACES = re.compile(r"[ \t\n\r\v\f]{2,}|[\t\n\r\v\f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]")


class Hint(NamedTuple):
    text: str
    points: int


@dataclass(frozen=True)
class Record:
    text: str
    answer: str
    key: str = ""
    type: str = "STANDARD"
    status: str = "draft"
    language: str = "FR"
    difficulty: str = "MEDIUM"
    # Slugs. Games show the first theme.
    themes: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    clues: tuple[Hint, ...] = ()
    accepted: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    strict: bool = False
    surname: bool = False
    target_letter: str = ""
    country: str = ""
    explanation: str = ""
    source: str = ""
    expires_on: date | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    # Of a typed question: what bots say, and what stands beside the answer where players tap to answer.
    wrong_choices: tuple[str, ...] = ()
    # The time to answer, which only a pack's question has.
    seconds: int | None = None
    # The name of a `MediaFile`. Only the server may set it, since whoever names a file can then see it.
    media: str = ""
    media_description: str = ""
    media_credit: str = ""

    @property
    def wording(self) -> str:
        """All that is read out, since every riddle's text is "Qui suis-je ?"."""
        return " ".join([self.text, *(clue.text for clue in self.clues)])

    @property
    def fingerprint(self) -> str:
        """Equal for two questions that differ only by case, accents, spacing or closing punctuation."""
        parts = [self.language, self.wording, self.answer, *filter(None, [self.media])]
        return digest([re.sub(r"[\s?!.:;…«»\"“”]", "", fold(part)) for part in parts])

    def plain(self) -> dict[str, Any]:
        """The fields as JSON would give them back."""
        return dict(json.loads(json.dumps(vars(self), default=str)))

    def changes_to(self, new: "Record") -> dict[str, list[Any]]:
        before, after = self.plain(), new.plain()
        return {name: [before[name], after[name]] for name in FIELDS if before[name] != after[name]}


FIELDS = tuple(each.name for each in fields(Record))


def hints(texts: list[str]) -> tuple[Hint, ...]:
    """Clues at their usual worth. Any beyond the fourth is worth as much as the fourth."""
    return tuple(Hint(text, CLUE_POINTS[min(rank, len(CLUE_POINTS) - 1)]) for rank, text in enumerate(texts))


def tidy(text: str, *, lines: bool = False) -> str:
    """Without control characters or stray spaces. No-break spaces stay, except between words, which must wrap."""
    visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", _COLOUR_CODE.sub("", text)))
    if "\xa0" in visible:
        visible = re.sub(r"(?<=[^\W\d]|[,.])\xa0(?=[^\W\d])", " ", visible)
    if lines:
        return "\n".join(line.rstrip() for line in visible.strip().splitlines())
    return _STRAY_SPACES.sub(" ", visible).strip()


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]
