"""How a text or a list is written in one cell, so that it comes back the same."""

import re
from collections.abc import Iterable
from operator import itemgetter

SPREADSHEET_ERROR = re.compile(
    r"#(N/A|(NAME|NOM)\?|(REF|VALUE|VALEUR|DIV/0|NUM|NOMBRE|NULL?|ERROR|SPILL|CALC)!)|Err ?:5\d\d|#{5,}"
)
_FORMULA = r"[=+@\-]"
# What a spreadsheet makes of a year. Shorter numbers are left alone: "2.0" may well be meant.
_FLOATED_YEAR = r"(-?\d{3,4})[.,]00?$"
_GUARDED = re.compile(rf"'+(?:{_FORMULA}|{_FLOATED_YEAR})")
_ESCAPED = re.compile(r"\\([\\|;])")
_ENTRY = re.compile(r"(?:\\[\\|;]|[^|;\n])+")


def guard(text: str, *, formulas: bool) -> str:
    """Puts an apostrophe before a text that a spreadsheet would run, or that `unguard` would alter."""
    runs = formulas and re.match(_FORMULA, text) and not re.fullmatch(r"-\d+", text)
    return f"'{text}" if runs or _GUARDED.match(text) or re.match(_FLOATED_YEAR, text) else text


def unguard(cell: str) -> str:
    if not cell.startswith("'") and not cell.endswith("0"):
        return cell
    if _GUARDED.match(cell):
        return cell[1:]
    return year[1] if (year := re.match(_FLOATED_YEAR, cell)) else cell


def join(entries: Iterable[str]) -> str:
    return " | ".join(re.sub(r"([\\|;])", r"\\\1", entry) for entry in entries)


def split(cell: str) -> list[str]:
    if not cell:
        return []
    entries = (_ESCAPED.sub(itemgetter(1), entry.strip()) for entry in _ENTRY.findall(cell))
    return [entry for entry in entries if entry]
