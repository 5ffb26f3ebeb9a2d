"""Rows of cells, out of CSV text or an XLSX workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from games.questions.exchange import archives, columns, markup, number_formats
from games.questions.exchange.items import MAX_COLUMNS, MAX_ROWS, MAX_ROWS_ABOVE_HEADER, MAX_UNPACKED_BYTES, check_rows
from games.questions.exchange.placed_pictures import WorkbookPictures
from mindsoccer.errors import Invalid, Refused, TooLarge
from mindsoccer.hosting.internals.workbooks import xml_of
from mindsoccer.inputs.images import MEGABYTE

SEPARATORS = ";\t,|"
MAX_CELLS = MAX_ROWS * MAX_COLUMNS
# How a workbook writes a control character, and the underscore of a text that looks like one.
XLSX_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff])_")


@dataclass
class Row:
    line: int
    cells: list[str]
    fault: str = ""
    # The columns where a spreadsheet holds a date, and no longer what was typed.
    dates: list[int] = field(default_factory=list)


@dataclass
class Grid:
    rows: list[Row]
    name: str = ""
    # None in a workbook, where a cell cannot spill into the next.
    separator: str | None = None
    # By line, then by cell: what reads each picture, or None if the workbook only points to it.
    pictures: dict[int, dict[str, Callable[[], bytes] | None]] = field(default_factory=dict)


def from_csv(text: str) -> Grid:
    lines = io.StringIO(text, newline="\n").readlines()
    if declared := re.match(r'"?sep=(.)"?\W*$', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(lines, candidate))
    rows = list(islice(csv_rows(lines, separator), MAX_ROWS + MAX_ROWS_ABOVE_HEADER + 2))
    check_rows(len(rows) - MAX_ROWS_ABOVE_HEADER - 1)
    return Grid(rows, separator=separator)


def _fit(lines: list[str], separator: str) -> tuple[bool, int, int]:
    rows = list(islice(csv_rows(lines, separator), 2 * MAX_ROWS_ABOVE_HEADER))
    has_header = any(columns.is_header(columns.roles_of(row.cells[:MAX_COLUMNS])) for row in rows)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1 and not row.fault)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return has_header, count, width


def csv_rows(lines: list[str], separator: str) -> Iterator[Row]:
    position = 0

    def feed() -> Iterator[str]:
        nonlocal position
        while position < len(lines):
            position += 1
            yield lines[position - 1]

    while (start := position) < len(lines):
        try:
            cells = next(csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True))
            row = Row(start + 1, [cell.strip() for cell in cells])
        except csv.Error:
            position = start + 1
            row = _loosely(start + 1, lines[start], separator)
        if any(row.cells):
            yield row


def _loosely(number: int, line: str, separator: str) -> Row:
    """A line whose quotes are not CSV's own, as in `"Imagine" est de qui ?;Lennon`. It swallows no other line."""
    between = re.escape(separator)
    pieces = re.findall(rf' *(?:"((?:[^"]|"")*)" *|([^{between}]*))(?:{between}|$)', line.rstrip("\n"))
    if len(pieces) > 1 and not line.rstrip("\n").endswith(separator):
        pieces.pop()
    row = Row(number, [(quoted.replace('""', '"') or bare).strip() for quoted, bare in pieces])
    if any(bare.startswith('"') and bare.count('"') % 2 for _quoted, bare in pieces):
        row.fault = _("A quotation mark opens a cell and never closes.")
    return row


def from_xlsx(content: bytes) -> list[Grid]:
    """The visible sheets that hold something."""
    # It takes a quarter of a second to import, which every start of the server would pay.
    import openpyxl

    try:
        archive = archives.opened(content)
        _check_archive(archive)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            grids = [Grid(list(_sheet_rows(sheet, _shifted_inline(sheet))), sheet.title) for sheet in visible]
        pictures = WorkbookPictures(archive)
        for grid in grids:
            _place(pictures, grid)
    except Refused:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, the XML parser or anywhere in openpyxl.
        raise Invalid(_("This workbook is damaged. Open it in a spreadsheet and save it again as XLSX.")) from error
    return [grid for grid in grids if grid.rows]


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = _("Unpacked, this workbook is over %(most)d MB. Split it into several.")
        raise TooLarge(message % {"most": MAX_UNPACKED_BYTES // MEGABYTE})
    if not any(name.startswith("xl/") for name in archive.namelist()):
        raise Invalid(_("This archive or document is not an XLSX workbook. Save it as XLSX or CSV."))
    # openpyxl trusts the sizes that were just added up.
    for member in archive.infolist():
        archives.unpack(archive, member)
    # Counting in the raw XML refuses a long sheet at once, where parsing it would take a minute.
    sheets = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
    filled = sum(b"</v>" in row or b"</is>" in row for sheet in sheets for row in sheet.split(b"</row>"))
    check_rows(filled - MAX_ROWS_ABOVE_HEADER - 1)


def _place(pictures: WorkbookPictures, grid: Grid) -> None:
    rows = {row.line: row for row in grid.rows}
    for picture in pictures.of_sheet(grid.name):
        row = rows.get(picture.line)
        if picture.fills_cell and row and picture.column < len(row.cells):
            row.cells[picture.column] = ""
        on_line = grid.pictures.setdefault(picture.line, {})
        cell = f"{grid.name}!{columns.letter_of(picture.column)}{picture.line}"
        on_line[f"{cell} ({len(on_line) + 1})" if cell in on_line else cell] = (
            partial(pictures.read, picture) if picture.member else None
        )


def _sheet_rows(sheet: Any, shifted: dict[str, str] | None = None) -> Iterator[Row]:
    # Some programs declare a size that would cut the sheet short.
    sheet.reset_dimensions()
    budget = MAX_CELLS
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if (budget := budget - len(cells) - 1) < 0:
            raise TooLarge(_("This sheet spreads over too many cells. Copy the questions into a new one."))
        row = Row(number, [(shifted and cell.value and shifted.get(cell.coordinate)) or _shown(cell) for cell in cells])
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            row.dates = [index for index, cell in enumerate(cells) if isinstance(cell.value, date | time | timedelta)]
            yield row


def _shifted_inline(sheet: Any) -> dict[str, str]:
    """The cells with raised or lowered text that a program wrote inline, whose fonts openpyxl drops as it streams."""
    from openpyxl.cell.rich_text import CellRichText
    from openpyxl.xml.functions import fromstring

    xml, found = xml_of(sheet), {}
    for cell in xml.split(b"<c ") if b"<vertAlign" in xml else ():
        if b"<vertAlign" in cell and (name := re.match(rb'[^>]*?\br="(\w+)"', cell)):
            inline = cell[cell.index(b"<is") : cell.index(b"</is>")] + b"</is>"
            found[name[1].decode()] = _unescaped("".join(map(_run, CellRichText.from_tree(fromstring(inline)))))
    return found


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            return _unescaped(value)
        case list():
            return _unescaped("".join(map(_run, value)))
        case bool():
            return str(value).upper()
        case int() | float():
            return number_formats.shown(value, cell.number_format)
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)


def _run(run: Any) -> str:
    """A stretch of a cell that has its own font. Raised, the "10" of 2¹⁰ must not make 210."""
    height = None if isinstance(run, str) else run.font.vertAlign
    if height == "superscript":
        return markup.raised(str(run))
    return markup.lowered(str(run)) if height == "subscript" else str(run)


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = re.sub(r"\r+\n?", "\n", XLSX_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text))
    return text.strip()
