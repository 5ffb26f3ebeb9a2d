"""OpenQuizzDB's files, as JSON in its three shapes and as CSV."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from games.questions.exchange.cells import unguard
from games.questions.exchange.decoding import repair
from games.questions.exchange.grids import Grid, Row
from games.questions.exchange.items import Item, Reading
from games.questions.exchange.json_text import Located, item_at
from games.questions.judge import fold

NAME = "OpenQuizzDB"
LICENCE = "CC BY-SA 4.0"
LEVELS = ("debutant", "confirme", "expert")
_LINE = re.compile(r'(\s*(?:"[^"]+"\s*:\s*)?)(".*"|\d+ ?/ ?\d+)(,?\s*)')


def mend_json(text: str) -> tuple[str, list[str]]:
    """Many are published with `2 / 5` unquoted, or with bare quotation marks inside a text. Each value has a line."""
    lines, mended = text.split("\n"), []
    for index, line in enumerate(lines):
        parts = _LINE.fullmatch(line) if line.count('"') > 2 or "/" in line else None
        if parts and not re.search(r'"\s*[,:]\s*["\[\d]', parts[2]) and not _is_json(parts[2]):
            inner = parts[2][1:-1].replace('\\"', '"') if parts[2].startswith('"') else parts[2]
            lines[index] = parts[1] + json.dumps(inner) + parts[3]
            mended.append(str(index + 1))
    note = _("Missing or stray quotation marks made the JSON invalid. Mended on line %(lines)s.")
    return "\n".join(lines), [note % {"lines": ", ".join(mended[:20])}] if mended else []


def read_json(document: dict[str, Any]) -> list[Item]:
    head = _plain_keys(document)
    credit = ", ".join(filter(None, [NAME, str(head.get("redacteur") or "")])) + f" ({LICENCE})"
    # The theme comes with a slogan in brackets.
    theme = re.sub(r"\s*\(.*\)\s*$", "", str(head.get("theme") or ""))
    items = []
    for rank, (entry, inherited) in enumerate(_entries(head["quizz"], {"language": "FR"}), 1):
        fields = _plain_keys(entry) if isinstance(entry, dict) else {}
        values = {
            "text": fields.get("question"),
            "answer": fields.get("reponse"),
            "choices": fields.get("propositions"),
            "explanation": _anecdote(fields.get("anecdote")),
            "themes": [theme],
            "source": credit,
        }
        items.append(item_at(entry, rank, values | inherited))
    return items


def is_csv(grid: Grid) -> bool:
    start = grid.rows[:40]
    return sum(_level_column(row) is not None for row in start) > len(start) / 2


def read_csv(grid: Grid) -> Reading:
    items = []
    for row in grid.rows:
        cells, level = [unguard(cell) for cell in row.cells], _level_column(row)
        if level is None:
            refusal = _("Expected a number, a question, four choices and a level. Is there a separator in a text?")
            item = Item(row.line, {"text": " ".join(filter(None, cells)), "choices": []}, refusal=refusal)
            if len(list(filter(None, cells))) <= 2:
                item.refusal, item.skip = "", _("This line is not a question.")
            items.append(item)
            continue
        # Nothing is quoted, so the anecdote runs on over any separator, up to the link.
        rest = list(filter(None, cells[level + 1 :]))
        link = rest.pop() if rest and re.match(r"https?://|-$", rest[-1]) else ""
        values = {
            "language": cells[1] if level == 7 else "FR",
            "text": cells[level - 5],
            "answer": cells[level - 4],
            "choices": cells[level - 4 : level],
            "difficulty": cells[level],
            "explanation": _anecdote(f"{grid.separator or ';'} ".join(rest)),
            "source": f"{NAME} ({LICENCE}) {link.strip('-')}".strip()[:300],
        }
        items.append(Item(row.line, values, refusal=row.fault))
    return Reading(f"{NAME} (CSV)", items)


def _level_column(row: Row) -> int | None:
    """6, or 7 in the files that have a language after the number."""
    if len(row.cells) < 7 or not re.match(r"\d", row.cells[0]) or " " in row.cells[0]:
        return None
    column = 7 if re.fullmatch("[a-zA-Z]{2}", row.cells[1]) else 6
    return column if column < len(row.cells) and fold(repair(row.cells[column])) in LEVELS else None


def _entries(node: Any, inherited: dict[str, str]) -> Iterator[tuple[Any, dict[str, str]]]:
    """Languages and levels nest in either order, with or without lists between them."""
    if isinstance(node, list):
        for child in node:
            yield from _entries(child, inherited)
    elif isinstance(node, Located) and {"question", "reponse", "propositions"}.isdisjoint(keys := _plain_keys(node)):
        for key, child in keys.items():
            yield from _entries(child, inherited | {"language" if len(key) == 2 else "difficulty": key})
    else:
        yield node, inherited


def _plain_keys(entry: dict[str, Any]) -> dict[str, Any]:
    return {fold(repair(key)): value for key, value in entry.items()}


def _anecdote(text: Any) -> Any:
    return "" if text == "-" else text


def _is_json(text: str) -> bool:
    try:
        json.loads(text, strict=False)
    except ValueError:
        return False
    return True
