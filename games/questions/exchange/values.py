"""Turns what a file says about a question into the fields of a record."""

import json
import re
import unicodedata
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from games.questions.content import countries
from games.questions.content.records import Hint, hints, tidy
from games.questions.content.rules import words
from games.questions.exchange import cells, markup
from games.questions.exchange.columns import LABELS
from games.questions.exchange.decoding import repair
from games.questions.judge import fold
from games.questions.models import Question
from mindsoccer.errors import Invalid

MAX_METADATA_LENGTH = 5000
LONGEST_CELL = 10_000
TEXTS = ("key", "text", "answer", "explanation", "source", "target_letter", "media_description", "media_credit")
LISTS = ("choices", "wrongs", "wrong_choices", "accepted", "refused", "synonyms", "themes", "categories")


def _vocabulary(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, said in meanings.items() for word in [meaning.lower(), *said.split(", ")]}


VOCABULARIES = {
    "type": _vocabulary(
        STANDARD="reponse libre, typed answer, libre, ouverte, open, texte, text, short answer, "
        "fill in the blank, fill in the blanks, reponse courte, texte a trous",
        QCM="multiple choice, choix multiple, choix multiples, multiple, mcq, qcu, boolean, vrai faux, true false, "
        "vrai ou faux, true or false, truefalse, vf, v f, checkbox, multichoice, single choice, choix unique",
        INDICES="enigme a indices, riddle with clues, enigme, riddle, clues, indice",
        ALPHABETIQUE="by initial letter, alphabet, alphabetical, lettre",
        ECLAIR="flash, lightning",
    ),
    "difficulty": _vocabulary(
        EASY="facile, tres facile, debutant, beginner, 1, 1 0",
        MEDIUM="moyen, moyenne, confirme, intermediaire, intermediate, normal, 2, 2 0",
        HARD="difficile, tres difficile, difficult, expert, 3, 3 0",
    ),
    "status": _vocabulary(draft="brouillon", published="publie, publiee", retired="retire, retiree"),
}
TERMS = {"type": Question.Type, "difficulty": Question.Difficulty, "status": Question.Status}
_LANGUAGES = _vocabulary(FR="francais, french, fra, fre", EN="anglais, english, eng")
_FLAGS = _vocabulary(yes="oui, o, y, x, 1, 1 0, true, vrai", no="non, n, 0, 0 0, false, faux")
_SUSPECT = re.compile(r"[a-zà-ÿ]\?{1,2}[a-zà-ÿ]|&(?:[a-zA-Z]{2,6}|#\d{2,4});")
# What a spreadsheet makes of 1/3 before it saves a CSV file: a long quotient, or a day of the year.
_CONVERTED = re.compile(
    r"-?\d+[.,]\d{9,}|\d[.,]\d+E\+\d\d|\d\d?-(?:jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[inl]|a[ou][gû]|sep|oct|nov|d[eé]c)\w?\.?",
    re.IGNORECASE,
)


class Cleaner:
    """Cleans the values of one item, and notes what it mended."""

    def __init__(self, notes: list[str], *, is_exported: bool = False) -> None:
        self.notes, self.is_exported = notes, is_exported

    def fields(self, values: dict[str, Any]) -> dict[str, Any]:
        """Only what the file gives, so that an update leaves the rest of a question alone."""
        fields: dict[str, Any] = {name: self.text(name, values[name]) for name in TEXTS if name in values}
        for name in LISTS:
            if name in values:
                fields[name] = tuple(filter(None, self.entries(name, values[name])))
        if "image" in values:
            fields["image"] = repair(str(values["image"])[:LONGEST_CELL]).strip()
        if "clues" in values:
            fields["clues"] = self.clues(values["clues"], values.get("points"))
        for name in ("metadata", "labels"):
            if name in values:
                fields[name] = _metadata(values[name]) if values[name] else {}
        for name, read in (("strict", _flag), ("surname", _flag), ("country", _country), ("expires_on", _date)):
            if name in values:
                fields[name] = read(name, self.text(name, values[name]))
        if "seconds" in values:
            fields["seconds"] = _seconds(self.text("seconds", values["seconds"]))
        for name in (*VOCABULARIES, "language"):
            if said := self.text(name, values.get(name)):
                try:
                    fields[name] = language_code(said) if name == "language" else _term(name, said)
                except Invalid:
                    if name not in ("type", "difficulty"):
                        raise
                    message = _("%(name)s: “%(text)s” was not understood, and is left out.")
                    self._note(message % {"name": LABELS[name], "text": said[:60]})
        if "target_letter" in fields:
            fields["target_letter"] = fold(fields["target_letter"]).upper()
        return fields

    def text(self, name: str, value: Any) -> str:
        if value is None or value == "":
            return ""
        if isinstance(value, list | dict):
            raise Invalid(_("“%(name)s” must be a text.") % {"name": LABELS[name]}, field=name)
        if not isinstance(value, str):
            value = str(value).upper().removesuffix(".0")
        value = unicodedata.normalize("NFC", value[:LONGEST_CELL])
        if not self.is_exported:
            value = self._without_residue(name, value)
        if (mended := repair(value)) != value:
            self._note(_("Garbled letters were mended."))
        if "\ufffd" in mended:
            message = _("An earlier conversion lost letters in “%(text)s”. Type them again.")
            raise Invalid(message % {"text": mended[:60]}, field=name)
        if name not in ("source", "media_credit") and (suspect := _SUSPECT.search(mended)):
            self._note(_("“%(text)s” looks like a garbled letter.") % {"text": suspect[0]})
        if "<" in mended and (
            re.search(r"</[a-z]+>|<br ?/?>", mended) or ("`" not in mended and markup.has_media(mended))
        ):
            self._note(_("Players will see the HTML tags as they are written."))
        return tidy(mended, lines=name in ("text", "explanation"))

    def entries(self, name: str, value: Any) -> list[str]:
        listed = value if isinstance(value, list) else cells.split(self.text(name, value))
        return [self.text(name, entry) for entry in listed]

    def clues(self, texts: Any, points: Any) -> tuple[Hint, ...]:
        clues = hints(list(filter(None, self.entries("clues", texts))))
        worth = self.entries("points", points)
        if not any(worth):
            return clues
        if len(worth) != len(clues) or not all(re.fullmatch(r"[0-9]{1,6}", number) for number in worth):
            raise Invalid(_("Give each clue its points, as a whole number."), field="points")
        return tuple(Hint(clue.text, int(number)) for clue, number in zip(clues, worth, strict=True))

    def _without_residue(self, name: str, text: str) -> str:
        """Deals with what a spreadsheet left in a text, whatever the format that it was then saved in."""
        if cells.SPREADSHEET_ERROR.fullmatch(text.strip()):
            raise Invalid(_("“%(text)s” is a spreadsheet error. Type the real text.") % {"text": text}, field=name)
        if name in ("answer", "choices", "wrongs") and _CONVERTED.fullmatch(text):
            self._note(_("“%(text)s” may be what a spreadsheet made of a fraction or a long number.") % {"text": text})
        return re.sub("_x000D_\n?", "\n", text) if "_x" in text else text

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def language_code(said: str) -> str:
    code = _LANGUAGES.get(words(said)) or re.sub("[-_][A-Z]{2}$", "", said.upper())
    if not re.fullmatch("[A-Z]{2,3}", code):
        raise _unknown("language", said, "FR, EN…")
    return code


def _unknown(name: str, said: str, expected: str) -> Invalid:
    message = _("%(name)s: “%(text)s” was not understood. Write for example %(expected)s.")
    return Invalid(message % {"name": LABELS[name], "text": said[:60], "expected": expected.rstrip("…")}, field=name)


def term_of(name: str, said: str) -> str:
    """The type, difficulty or status that a file's word means, if any."""
    return VOCABULARIES[name].get(words(said.replace("_", " ")), "")


def _term(name: str, said: str) -> str:
    if term := term_of(name, said):
        return term
    raise _unknown(name, said, ", ".join(map(str, TERMS[name].labels)))


def _flag(name: str, said: str) -> bool:
    if not said:
        return False
    if words(said) not in _FLAGS:
        raise _unknown(name, said, _("yes, no"))
    return _FLAGS.get(words(said)) == "yes"


def _country(name: str, said: str) -> str:
    code = said and countries.code_of(said)
    if code is None:
        raise _unknown(name, said, "BEN, FRA")
    return code


def _seconds(said: str) -> int | None:
    if not said:
        return None
    if number := re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?\s?(?:s|sec|secs|seconde?s?)?\.?", said, re.IGNORECASE):
        return int(number[1])
    raise _unknown("seconds", said, "20")


def _date(name: str, said: str) -> date | None:
    if not said:
        return None
    try:
        if iso := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?", said):
            return date(*map(int, iso.groups()))
        if local := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?: .*)?", said):
            one, other, year = map(int, local.groups())
            # 01/02/2030 is February in Cotonou and January in Chicago. With dots, the day always comes first.
            if "." in said:
                return date(year, other, one)
            if one == other or max(one, other) > 12:
                return date(year, min(one, other), max(one, other))
    except ValueError:
        pass
    raise _unknown(name, said, "2030-06-30")


def _metadata(value: Any) -> dict[str, Any]:
    try:
        data = json.loads(value) if isinstance(value, str) else value
        written = json.dumps(data, allow_nan=False, ensure_ascii=False).encode()
        if isinstance(data, dict) and len(written) <= MAX_METADATA_LENGTH and b"\\u0000" not in written:
            return dict(json.loads(written))
    except (ValueError, RecursionError):
        pass
    message = _("Metadata must be a JSON object of %(most)d characters at most.")
    raise Invalid(message % {"most": MAX_METADATA_LENGTH}, field="metadata")
