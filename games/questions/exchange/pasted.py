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
_ROW_NUMBER = re.compile(r"[0-9]{1,3}[.)]?")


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
        rows += [[]] * (row.line - next_line) + [row.cells if len(row.cells) > 1 else _cells(row.cells[0])]
        next_line = row.line + 1 + sum(cell.count("\n") for cell in row.cells)
    return rows


def _cells(line: str) -> list[str]:
    if len(cells := _CELL.findall(f"{line};")) > 1:
        return cells
    question, mark, answer = line.rpartition("?")
    if mark and answer.startswith(","):
        return [question + mark, *answer[1:].split(",")]
    return [question + mark, answer] if mark else [line]


def _without_margin(rows: list[list[str]]) -> list[list[str]]:
    """Drops the first columns while they are empty, or only number the questions."""
    wide = [row for row in rows if len(row) > 1]
    empty = min((next((place for place, cell in enumerate(row) if cell.strip()), 0) for row in wide), default=0)
    margin = empty + _is_numbered([row[empty:] for row in wide])
    return [row[margin:] if len(row) > 1 else row for row in rows]


def _is_numbered(rows: list[list[str]]) -> bool:
    """Most rows, so that a title or a header may stand among them. A list of years, or of sums, is not."""
    numbered = [row for row in rows if len(row) > 2 and _ROW_NUMBER.fullmatch(row[0].strip())]
    numbers = [int(row[0].strip().rstrip(".)")) for row in numbered]
    counts_up = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    has_questions = any("?" in row[1] or (counts_up and " " in row[1].strip()) for row in numbered)
    return has_questions and 2 * len(numbered) >= len(rows)
