"""Text that someone pasted, as a file that the importer can read."""

import csv
import io
import re

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from games.questions.content.rules import ROW_NUMBER
from games.questions.exchange import columns, grids
from games.questions.exchange.reading import has_known_format

# A semicolon inside a quotation ends no cell.
_CELL = re.compile(r"((?:«[^«»]*+»|“[^“”]*+”|[^;])*+);")
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL = re.compile(r"[0-9],[0-9]")


class WithHeaderAdded(ContentFile):  # type: ignore[type-arg]
    """Its first line is ours."""


def as_file(text: str) -> "ContentFile[bytes]":
    """In no known format, each line is a question, its answer, then any wrong answers."""
    text = "\n".join(text.replace("\r\n", "\n").split("\r"))
    if has_known_format(text):
        return ContentFile(text.encode(), name=_("Pasted questions"))
    rows = _without_margin(_copied_rows(text) if "\t" in text else [_cells(line) for line in text.split("\n")])
    roles = ["text", "answer", *["wrong"] * (max(map(len, rows), default=0) - 2)]
    csv.writer(sheet := io.StringIO(), delimiter=";").writerows([[columns.LABELS[role] for role in roles], *rows])
    return WithHeaderAdded(sheet.getvalue().encode(), name=_("Pasted questions"))


def _copied_rows(text: str) -> list[list[str]]:
    """A spreadsheet quotes a cell that has quotes or several lines. Empty rows keep the lines' numbers."""
    rows: list[list[str]] = []
    next_line = 1
    for row in grids.csv_rows(io.StringIO(text).readlines(), "\t"):
        # A word processor puts a tab after a list's number, and nowhere else.
        is_typed = len(row.cells) == 1 or (len(row.cells) == 2 and _is_numbered(row.cells))
        cells = [*row.cells[:-1], *_cells(row.cells[-1])] if is_typed else row.cells
        rows += [[]] * (row.line - next_line) + [cells]
        next_line = row.line + 1 + sum(cell.count("\n") for cell in row.cells)
    return rows


def _cells(line: str) -> list[str]:
    if len(cells := _CELL.findall(f"{line};")) > 1:
        return cells
    question, mark, answer = line.rpartition("?")
    if mark and answer.startswith((",", '",')):
        # `3,5` could be one answer or two. Left whole, the row has no answer, and the preview asks for one.
        if _DECIMAL.search(_QUOTED.sub("", answer.removeprefix('"'))):
            return [line]
        return _comma_cells(line) if answer.startswith('"') else _comma_cells(f"?{answer}", question)
    return [question + mark, answer] if mark else [line]


def _comma_cells(line: str, beginning: str = "") -> list[str]:
    """`beginning` is that of the first cell, and may have commas of its own."""
    first, *others = next(grids.csv_rows([line], ",")).cells
    return [beginning + first, *others]


def _without_margin(rows: list[list[str]]) -> list[list[str]]:
    """Drops the first columns while they are empty, or only number the questions."""
    wide = [row for row in rows if len(row) > 1]
    empty = min((next((place for place, cell in enumerate(row) if cell.strip()), 0) for row in wide), default=0)
    # Most rows, so that a title or a header may stand among them.
    numbers = [row[empty:] for row in wide if len(row) > empty + 2 and ROW_NUMBER.fullmatch(row[empty].strip())]
    margin = empty + (any(map(_is_numbered, numbers)) and 2 * len(numbers) >= len(wide))
    return [row[margin:] if len(row) > 1 else row for row in rows]


def _is_numbered(row: list[str]) -> bool:
    """A bare number before anything but a question may be the question itself, so it stays, and gets a remark."""
    number = ROW_NUMBER.fullmatch(row[0].strip())
    return number is not None and (bool(number[1]) or "?" in row[1])
