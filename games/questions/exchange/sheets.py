"""Questions out of rows and columns: our own sheet, Kahoot's, and anybody's."""

import re
from collections import Counter
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.questions.exchange import cells, columns
from games.questions.exchange.grids import Grid, Row
from games.questions.exchange.items import MAX_COLUMNS, MAX_ROWS_ABOVE_HEADER, Column, Item, Options, Reading
from games.questions.exchange.right_choice import settle_answers
from mindsoccer.errors import Invalid, TooLarge

# The roles that fill a list, and the list that each fills.
LISTS = {name: name for name in ("choices", "wrongs", "clues", "points", "accepted", "refused", "synonyms")} | {
    "themes": "themes",
    "categories": "categories",
}
ONE_OF_A_LIST = {"choice": "choices", "wrong": "wrongs", "clue": "clues"}
SPREADSHEET_ERROR = re.compile(r"#(N/A|(NAME|NOM)\?|(REF|VALUE|VALEUR|DIV/0|NUM|NOMBRE|NULL?|ERROR)!)")


def read(grids: list[Grid], options: Options, format_name: str) -> Reading:
    """A mapping by hand applies to the main sheet: the first that has a header, or else the first."""
    if not grids:
        raise Invalid(_("This file is empty."))
    main = next((grid for grid in grids if _find_header(grid)), grids[0])
    reading = _read_grid(main, options.columns, format_name)
    for grid in grids:
        if grid is not main:
            other = _read_grid(grid, [], format_name)
            for item in other.items:
                item.within = grid.name
            reading.items += other.items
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


def _read_grid(grid: Grid, mapping: list[str], format_name: str) -> Reading:
    header = _find_header(grid) or _find_header(grid, least=2)
    body = [row for row in grid.rows if not header or row.line > header.line]
    titles = header.cells if header else []
    width = max((_filled_width(row) for row in [*body, *filter(None, [header])]), default=0)
    if width > MAX_COLUMNS:
        raise TooLarge(_("This sheet has more than %(most)d columns. Remove some.") % {"most": MAX_COLUMNS})
    guessed = columns.roles_of(titles)
    if any(title.lower().startswith("time limit") for title in titles):
        format_name, guessed = "Kahoot", ["right_choice" if role == "answer" else role for role in guessed]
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
    unused = [
        Truncator(column.title).chars(30) or columns.letter_of(index)
        for index, column in enumerate(reading.columns)
        if column.samples and not column.role
    ]
    if unused:
        reading.notes.append(_("Columns left out: %(names)s.") % {"names": ", ".join(unused)})
    usual_width = Counter(len(row.cells) for row in body).most_common(1)[0][0] if body else 0
    layout = _layout(reading.columns)
    for row in body:
        if row.cells != titles and (item := _item(row, layout)):
            spills = _filled_width(row) > len(titles) or len(row.cells) > max(len(titles), usual_width)
            if header and grid.separator and spills:
                message = _("This row has more cells than the header. Is there a “%(separator)s” in one of its texts?")
                item.refusal = item.refusal or message % {"separator": grid.separator}
            reading.items.append(item)
    reading.notes += settle_answers(reading.items, typed_sheet="type" in roles)
    return reading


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
        elif role != "image":
            values[role] = cell
        elif cell:
            item.skip = _("It needs a picture, and games show none.")
        if index in row.dates and role != "expires_on":
            message = _("The spreadsheet made a date of column %(column)s (%(text)s). Type it again as text.")
            item.refusal = message % {"column": columns.letter_of(index), "text": cell}
        elif cell and SPREADSHEET_ERROR.fullmatch(cell):
            message = _("Column %(column)s holds the spreadsheet error %(text)s.")
            item.refusal = message % {"column": columns.letter_of(index), "text": cell}
    if (count := values.pop("choice_count", "")).isdecimal():
        # The numbers of the right choices then follow the choices, wherever these end.
        listed, end = values.get("choices", []), int(count[:3])
        values["choices"] = listed[:end]
        if not (values.get("answer") or values.get("right_choice")):
            values["right_choice"] = ", ".join(filter(None, listed[end:]))
    return item if filled else None
