"""Questions out of rows and columns: our own sheet, Kahoot's, and anybody's."""

import re
from collections import Counter
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.questions.exchange import archives, cells, columns, loose_choices, quiz_apps
from games.questions.exchange.cells import SPREADSHEET_ERROR
from games.questions.exchange.columns import ONE_OF_A_LIST
from games.questions.exchange.grids import Grid, Row
from games.questions.exchange.items import (
    MAX_COLUMNS,
    MAX_ROWS_ABOVE_HEADER,
    Column,
    Item,
    Options,
    Reading,
    take_media,
)
from games.questions.exchange.right_choice import settle_answers
from games.questions.exchange.values import LISTS as TEXT_LISTS
from mindsoccer.errors import Invalid, TooLarge
from mindsoccer.realtime import priority

# The roles that fill a list, and the list that each fills.
LISTS = {name: name for name in (*TEXT_LISTS, "clues", "points")}
LONGEST_ROW_SHOWN = 4000
_SOUND_NAME = re.compile(r"\.(mp3|m4a|og[ga]|opus|wav)$", re.IGNORECASE)


def read(grids: list[Grid], options: Options, format_name: str) -> Reading:
    """A mapping by hand applies to the main sheet: the first that has a header, or else the first."""
    if not grids:
        raise Invalid(_("This file is empty."))
    main = next((grid for grid in grids if _find_header(grid)), grids[0])
    reading = _read_grid(main, options.columns, format_name, options.count_from)
    for grid in grids:
        if grid is not main:
            other = _read_grid(grid, [], format_name, options.count_from)
            for item in other.items:
                item.within = grid.name
            reading.items += other.items
            reading.pictures |= other.pictures
            reading.notes += other.notes if grid.pictures else []
            if other.obstacle:
                reading.notes.append(_("The sheet “%(name)s” was left out: it has no header.") % {"name": grid.name})
    return reading


def _find_header(grid: Grid, least: int = 0) -> Row | None:
    """With `least`, a row that names that many roles will do."""
    for row in grid.rows[: MAX_ROWS_ABOVE_HEADER + 1]:
        roles = columns.roles_of(row.cells[:MAX_COLUMNS])
        if columns.is_header(roles) or (least and "text" in roles and len(row.cells) >= least):
            return row
    return None


def _read_grid(grid: Grid, mapping: list[str], format_name: str, first: int | None) -> Reading:
    header = _find_header(grid) or _find_header(grid, least=2)
    body = [row for row in grid.rows if not header or row.line > header.line]
    titles = header.cells if header else []
    width = max((_filled_width(row) for row in [*body, *filter(None, [header])]), default=0)
    if width > MAX_COLUMNS:
        raise TooLarge(_("This sheet has more than %(most)d columns. Remove some.") % {"most": MAX_COLUMNS})
    guessed = columns.roles_of(titles)
    if app := quiz_apps.name_of(titles):
        format_name, first = app, 1 if first is None else first
        if not {"choice", "choices"}.isdisjoint(guessed):
            guessed = ["right_choice" if role == "answer" else role for role in guessed]
    roles = ((mapping or guessed) + [""] * width)[:width]
    reading = Reading(format_name, [])
    for index, role in enumerate(roles):
        samples = [
            Truncator(row.cells[index]).chars(40) for row in body[:50] if index < len(row.cells) and row.cells[index]
        ]
        reading.columns.append(Column(titles[index] if index < len(titles) else "", role, samples[:3]))
    reading.obstacle = _obstacle(roles, (header or grid.rows[0]).line, has_header=bool(header or mapping))
    if reading.obstacle:
        return reading
    names = [
        Truncator(" ".join(column.title.split())).chars(30) or columns.letter_of(index)
        for index, column in enumerate(reading.columns)
    ]
    unused = [name for name, column in zip(names, reading.columns, strict=True) if column.samples and not column.role]
    if unused:
        reading.notes.append(_("Columns left out: %(names)s.") % {"names": ", ".join(unused)})
    usual_width = Counter(len(row.cells) for row in body).most_common(1)[0][0] if body else 0
    layout = _layout(reading.columns)
    # Those that an editor left out by hand hold no choices.
    unknown = {} if mapping else {index: name for index, name in enumerate(names) if not roles[index]}
    rows = []
    for row in body:
        priority.give_way()
        if row.cells != titles and (item := _item(row, layout)):
            if header and grid.separator:
                _check_cut(item, row, grid.separator, roles.index("text"), len(titles), usual_width)
            quiz_apps.adapt(item)
            loose_choices.drop_labels(item)
            rows.append((item, {name: _entries(row, index) for index, name in unknown.items()}))
    loose_choices.doubt_bare_ranks(rows)
    reading.items = [item for item, _leftovers in rows]
    _take_pictures(grid, reading, header.line if header else 0)
    is_index = any(column.role == "right_choice" and "index" in column.title.lower() for column in reading.columns)
    usual = None if is_index else 1
    reading.notes += settle_answers(reading.items, typed_sheet="type" in roles, first=first, usual=usual)
    return reading


def _take_pictures(grid: Grid, reading: Reading, header_line: int) -> None:
    """One above the header is a logo."""
    left = {line: pictures for line, pictures in grid.pictures.items() if line >= header_line}
    for item in reading.items:
        pictures = left.pop(item.line, {})
        # Beside a picture, the column may hold its caption, or the address that it came from.
        if pictures and not _SOUND_NAME.search(item.values.get("image", "")):
            item.values["image"] = ""
        for cell, read_picture in pictures.items():
            take_media(item, cell)
            if read_picture:
                reading.pictures[cell] = read_picture
            else:
                message = _("This picture is only a link, and a web address is not fetched. Insert the picture itself.")
                item.refuse(message, "image")
    if strays := [cell for pictures in left.values() for cell in pictures]:
        message = _("These pictures are on no question’s row, and are left out: %(cells)s.")
        reading.notes.append(message % {"cells": archives.listed(strays)})


def _entries(row: Row, index: int) -> list[str]:
    return re.split(r"[|;\n/,]", row.cells[index]) if index < len(row.cells) and row.cells[index] else []


def _check_cut(item: Item, row: Row, separator: str, text_at: int, width: int, usual_width: int) -> None:
    """A separator inside a text that has no quotes around it pushes the rest of the row to the right."""
    text, *rest = row.cells[text_at : text_at + 3] or [""]
    goes_on = bool(rest) and rest[0][:1].islower() and any(re.search(r"\w ?\?$", cell) for cell in rest)
    if _filled_width(row) > width or len(row.cells) > max(width, usual_width):
        message = _("This row has more cells than the header. Is there a “%(separator)s” in one of its texts?")
    elif goes_on and not re.search("[?.!:…]", text) and not item.is_exported:
        message = _("The question seems cut at a “%(separator)s”.")
    else:
        return
    whole = Truncator(f"{separator} ".join(row.cells[: _filled_width(row)])).chars(LONGEST_ROW_SHOWN)
    item.refusal, item.at_fault = row.fault, ()
    reason = " ".join([message % {"separator": separator}, _("The whole row: %(text)s") % {"text": whole}])
    # The end of a cut question has taken the answer's place, so mending the question alone is not enough.
    item.refuse(reason, *(["answer"] if goes_on else []))


def _filled_width(row: Row) -> int:
    return next((len(row.cells) - back for back, cell in enumerate(reversed(row.cells)) if cell), 0)


def _obstacle(roles: list[str], line: int, *, has_header: bool) -> str:
    if not has_header:
        message = _("Line %(line)d is not a header with “Question” and “Answer”. Add one, or map the columns by hand.")
        return message % {"line": line}
    if "text" not in roles or {"answer", "right_choice", "choice_count"}.isdisjoint(roles):
        message = _("Line %(line)d: a column for the question and one for the answer are needed. Map them by hand.")
        return message % {"line": line}
    for role, count in Counter(roles).items():
        if role and count > 1 and role not in columns.REPEATABLE:
            message = _("Line %(line)d: several columns are “%(role)s”. Keep one, or map the columns by hand.")
            return message % {"line": line, "role": columns.LABELS[role]}
    return ""


def _layout(found: list[Column]) -> list[tuple[int, str]]:
    """The index and role of each column to read, with choices and clues in their own order."""
    layout = [(index, column.role) for index, column in enumerate(found) if column.role not in ("", "choice", "clue")]
    for role in ("choice", "clue"):
        indexes = [index for index, column in enumerate(found) if column.role == role]
        ranked = dict(zip(columns.ranks_of([found[index].title for index in indexes]), indexes, strict=True))
        # A rank that has no column reads past the end of the row, where cells are empty.
        layout += [(ranked.get(rank, len(found)), role) for rank in range(max(ranked, default=-1) + 1)]
    return layout


def _item(row: Row, layout: list[tuple[int, str]]) -> Item | None:
    item = Item(row.line, refusal=row.fault)
    values: dict[str, Any] = item.values
    filled = False
    for index, role in layout:
        cell = cells.unguard(row.cells[index]) if index < len(row.cells) else ""
        filled |= bool(cell) and role != "key"
        if role in ONE_OF_A_LIST:
            values.setdefault(ONE_OF_A_LIST[role], []).append(cell)
        elif role in LISTS:
            values.setdefault(role, []).extend(cells.split(cell))
        elif role == "image":
            take_media(item, cell)
        else:
            values[role] = cell
        if index in row.dates and role != "expires_on":
            message = _("The spreadsheet made a date of column %(column)s (%(text)s). Type it again as text.")
        elif cell and SPREADSHEET_ERROR.fullmatch(cell):
            message = _("Column %(column)s holds the spreadsheet error %(text)s.")
        else:
            continue
        name = "answer" if role == "right_choice" else ONE_OF_A_LIST.get(role, role)
        item.refuse(message % {"column": columns.letter_of(index), "text": cell}, name)
        item.misread.append(cell)
    if (count := values.pop("choice_count", "")).isdecimal():
        # The numbers of the right choices then follow the choices, wherever these end.
        listed, end = values.get("choices", []), int(count[:3])
        values["choices"] = listed[:end]
        if not (values.get("answer") or values.get("right_choice")):
            values["right_choice"] = ", ".join(filter(None, listed[end:]))
    return item if filled else None
