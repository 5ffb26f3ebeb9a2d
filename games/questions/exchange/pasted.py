"""Text that someone pasted, as a file that the importer can read."""

import csv
import io
import re

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from games.questions.exchange import columns, grids
from games.questions.exchange.reading import has_known_format

# A semicolon inside a quotation ends no cell.
_CELL = re.compile(r"((?:«[^«»]*+»|“[^“”]*+”|[^;])*+);")
_ROW_NUMBER = re.compile(r"\d{1,4}[.)]?")


class WithHeaderAdded(ContentFile):  # type: ignore[type-arg]
    """Its first line is ours."""


def as_file(text: str) -> "ContentFile[bytes]":
    """In no known format, each line is a question, its answer, then any wrong answers."""
    text = "\n".join(text.replace("\r\n", "\n").split("\r"))
    if has_known_format(text):
        return ContentFile(text.encode(), name=_("Pasted questions"))
    rows = _without_numbers(_copied_rows(text) if "\t" in text else [_cells(line) for line in text.split("\n")])
    roles = ["text", "answer", *["wrong"] * (max(map(len, rows), default=0) - 2)]
    csv.writer(sheet := io.StringIO(), delimiter=";").writerows([[columns.LABELS[role] for role in roles], *rows])
    return WithHeaderAdded(sheet.getvalue().encode(), name=_("Pasted questions"))


def _copied_rows(text: str) -> list[list[str]]:
    """A spreadsheet quotes a cell that has quotes or several lines. Empty rows keep the lines' numbers."""
    rows: list[list[str]] = []
    next_line = 1
    for row in grids.csv_rows(io.StringIO(text).readlines(), "\t"):
        rows += [[]] * (row.line - next_line) + [row.cells if len(row.cells) > 1 else _cells(row.cells[0])]
        next_line = row.line + 1 + sum(cell.count("\n") for cell in row.cells)
    return rows


def _cells(line: str) -> list[str]:
    if len(cells := _CELL.findall(f"{line};")) > 1:
        return cells
    question, mark, answer = line.rpartition("?")
    return [question + mark, answer] if mark else [line]


def _without_numbers(rows: list[list[str]]) -> list[list[str]]:
    """Drops a first column that only numbers the questions."""
    filled = [row for row in rows if any(map(str.strip, row))]
    is_numbered = all(len(row) > 2 and _ROW_NUMBER.fullmatch(row[0].strip()) for row in filled)
    return [row[1:] for row in rows] if is_numbered and any("?" in row[1] for row in filled) else rows
