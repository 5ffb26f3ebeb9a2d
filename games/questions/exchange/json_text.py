"""Parses JSON so that each object knows its line."""

import json
import re
from bisect import bisect
from collections.abc import Iterable
from json import decoder, scanner
from typing import Any

import json5
from django.utils.translation import gettext as _

from games.questions.exchange.items import MAX_ROWS, Item, check_rows
from mindsoccer.errors import Invalid

# The lenient parser is a thousand times slower.
MAX_LENIENT_LENGTH = 50_000
# A question, its clues and its metadata are each an object.
MAX_OBJECTS = 12 * MAX_ROWS


class Located(dict[str, Any]):
    line = 1
    repeated_key = ""

    @classmethod
    def of(cls, given: Iterable[tuple[str, Any]]) -> "Located":
        pairs = list(given)
        located = cls(pairs)
        if len(located) < len(pairs):
            located.repeated_key = next((key for key, value in pairs if located[key] != value), "")
        return located


def item_at(entry: Any, rank: int, values: dict[str, Any]) -> Item:
    if not isinstance(entry, Located):
        return Item(1, within=f"#{rank}", refusal=_("Expected a question between { and }."))
    refusal = _("“%(key)s” is given twice.") % {"key": entry.repeated_key} if entry.repeated_key else ""
    return Item(entry.line, values, within=f"#{rank}", refusal=refusal)


def parse(text: str) -> list[Any]:
    """The documents in `text`: one, or several in a row as in JSON Lines."""
    try:
        try:
            return _strictly(text)
        except json.JSONDecodeError as error:
            if (documents := _leniently(text)) is not None:
                return documents
            where = {"line": error.lineno, "column": error.colno, "text": text[max(0, error.pos - 25) : error.pos + 15]}
            where["text"] = " ".join(str(where["text"]).split())
            if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
                raise Invalid(_("Line %(line)d: the JSON stops short. Is the file complete?") % where) from error
            message = _("Line %(line)d, column %(column)d: invalid JSON near “%(text)s”. Check its commas and quotes.")
            raise Invalid(message % where) from error
    except (RecursionError, ValueError) as error:
        raise Invalid(_("This JSON is nested too deeply, or holds an endless number.")) from error


def _strictly(text: str) -> list[Any]:
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    objects = 0

    def parse_object(at: tuple[str, int], *arguments: Any) -> tuple[Located, int]:
        nonlocal objects
        if (objects := objects + 1) > MAX_OBJECTS:
            check_rows(objects)
        located, end = decoder.JSONObject(at, *arguments)  # type: ignore[attr-defined]
        located.line = bisect(line_starts, at[1] - 1)
        return located, end

    # Only the pure-Python scanner lets an object see where it starts.
    parser: Any = json.JSONDecoder(strict=False, object_pairs_hook=Located.of)
    parser.parse_object = parse_object
    parser.scan_once = scanner.py_make_scanner(parser)  # type: ignore[attr-defined]
    documents, position, content = [], 0, re.compile(r"\S")
    while start := content.search(text, position):
        document, position = parser.raw_decode(text, start.start())
        documents.append(document)
        check_rows(len(documents))
    return documents


def _leniently(text: str) -> list[Any] | None:
    """Objects as people write them in JavaScript: bare keys, comments, a comma too many."""
    if len(text) > MAX_LENIENT_LENGTH:
        return None
    # Objects that follow one another each start at the margin.
    listed = "[" + re.sub(r"(?m)^\}\s*(?=(?://.*\s*)*^\{)", "},\n", text) + "\n]"
    try:
        return list(json5.loads(listed, object_pairs_hook=Located.of))
    except ValueError:
        return None
