"""CSV and XLSX files for people to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.formats import get_format, number_format
from django.utils.http import content_disposition_header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NARROWEST_COLUMN, WIDEST_COLUMN = 8, 50
# What XML cannot hold, and what a spreadsheet would read as the code of such a character.
NOT_PLAIN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_rows(file: Any, rows: Iterable[Iterable[object]]) -> None:
    """As the reader's spreadsheet expects it: where the comma marks decimals, a semicolon parts the columns."""
    file.write("\ufeff")
    writer = csv.writer(file, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows(map(_cell, row) for row in rows)


def workbook_response(file_name: str, sheets: Mapping[str, Iterable[Iterable[object]]]) -> HttpResponse:
    """A sheet for each title, whose first row is its headings. All but numbers and dates is text, never a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                _fill(sheet.cell(number, column), value)
        for cells in sheet.columns:
            cells[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in cells) + 2
            sheet.column_dimensions[cells[0].column_letter].width = min(max(width, NARROWEST_COLUMN), WIDEST_COLUMN)
        sheet.freeze_panes = "A2"
    book.save(content := io.BytesIO())
    disposition = content_disposition_header(True, file_name)
    return HttpResponse(content.getvalue(), content_type=XLSX, headers={"Content-Disposition": disposition})


def _fill(cell: Any, value: object) -> None:
    if isinstance(value, datetime):
        cell.value, cell.number_format = timezone.make_naive(value).replace(microsecond=0), "yyyy-mm-dd hh:mm"
    elif isinstance(value, int | Decimal):
        cell.value = value
    elif value is not None and (text := str(value)):
        cell.value = NOT_PLAIN.sub(lambda odd: f"_x{ord(odd[0]):04X}_", text)
        cell.data_type, cell.number_format = "s", "@"


def _cell(value: object) -> str:
    if isinstance(value, int | Decimal):
        return number_format(value)
    text = "" if value is None else str(value)
    # A player's text must not run as a formula.
    return text if not text or text[0].isalnum() else f"'{text}"
