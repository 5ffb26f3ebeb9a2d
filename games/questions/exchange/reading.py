"""Recognises a file by its content, and hands it to its reader."""

import re

from django.utils.translation import gettext as _

from games.questions.exchange import archives, columns, grids, json_files, moodle, openquizzdb, sheets
from games.questions.exchange.decoding import decode
from games.questions.exchange.items import MAX_COLUMNS, MAX_ROWS_ABOVE_HEADER, Options, Reading, check_rows, check_size
from mindsoccer.errors import Invalid

_JSON_START = re.compile(r"""(?:\s|//[^\n]*\n|/\*.*?\*/)*+(?:\[\s*[\[\]{"\d/]|\{\s*(?:["'}/]|\w+\s*:))""", re.DOTALL)


def read_file(content: bytes, options: Options) -> Reading:
    check_size(len(content), content)
    if not archives.is_zip(content) or archives.is_document(content):
        return _read_sheet(content, options)
    archive = archives.Archive(content)
    check_size(archive.size(archive.sheet), content if archive.sheet.lower().endswith(".xlsx") else b"")
    reading = _read_sheet(archive.read(archive.sheet), options)
    reading.archive, reading.format = archive, f"ZIP, {reading.format}"
    return reading


def has_known_format(text: str) -> bool:
    return bool(_JSON_START.match(text)) or _is_sheet(text) or moodle.is_aiken(text) or moodle.is_gift(text)


def _read_sheet(content: bytes, options: Options) -> Reading:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid(_("This is an old XLS workbook, or one with a password. Save it as XLSX or CSV, unprotected."))
    if content.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"\x1f\x8b")):
        raise Invalid(_("This is not a text file. Save it as CSV or XLSX."))
    if content.startswith(b"PK\x03\x04"):
        reading = _read_grids(grids.from_xlsx(content), options, "XLSX")
    else:
        text, notes = decode(content, options.encoding)
        reading = _read_text(text, options)
        reading.notes[:0] = notes
    check_rows(len(reading.items))
    if not (reading.items or reading.obstacle):
        raise Invalid(_("This file holds no question."))
    return reading


def _read_text(text: str, options: Options) -> Reading:
    if not text.strip():
        raise Invalid(_("This file is empty."))
    if _JSON_START.match(text):
        return json_files.read(text, options.count_from)
    if re.match(r"\s*<(\?xml|!doctype|html|quiz)", text, re.IGNORECASE):
        raise Invalid(_("Line 1: XML and HTML cannot be imported. From Moodle, export as GIFT or Aiken."))
    if not (options.columns or _is_sheet(text)):
        if moodle.is_aiken(text):
            return moodle.read_aiken(text)
        if moodle.is_gift(text):
            return moodle.read_gift(text)
    grid = grids.from_csv(text)
    for row in grid.rows if options.header_added else []:
        row.line -= 1
    return _read_grids([grid] if grid.rows else [], options, "CSV")


def _is_sheet(text: str) -> bool:
    start = grids.from_csv("\n".join(text[:100_000].lstrip().split("\n")[: 2 * MAX_ROWS_ABOVE_HEADER]) + "\n")
    has_header = any(columns.is_header(columns.roles_of(row.cells[:MAX_COLUMNS])) for row in start.rows)
    return has_header or openquizzdb.is_csv(start)


def _read_grids(found: list[grids.Grid], options: Options, format_name: str) -> Reading:
    reading = sheets.read(found, options, format_name)
    if reading.obstacle and not options.columns and openquizzdb.is_csv(found[0]):
        return openquizzdb.read_csv(found[0])
    return reading
