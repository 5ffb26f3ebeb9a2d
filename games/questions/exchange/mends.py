"""What an editor may change in a previewed row, and whether the change answers the reason for its refusal."""

from typing import Any

from django.utils.translation import gettext as _

from games.questions.content.records import tidy
from games.questions.exchange.columns import LABELS
from games.questions.exchange.items import Item
from games.questions.exchange.values import TERMS, term_of
from games.questions.models import UploadRow
from mindsoccer.errors import Invalid

_CONTENT = ("text", "answer", "choices", "wrongs", "wrong_choices", "clues", "accepted", "explanation", "image")


def doubt(item: Item) -> dict[str, Any]:
    """What a row remembers of its reader's objection, which its values alone would not show."""
    return {"doubt": {"fields": item.at_fault, "texts": item.misread}} if item.refusal or item.skip else {}


def editable(row: UploadRow) -> dict[str, Any]:
    """Its values as a form shows them, each in one field only."""
    given = dict.fromkeys(["text", "answer", *row.values.get("doubt", {}).get("fields", ())], "") | row.values
    shown = {name: _shown(name, given[name]) for name in LABELS if name in given and not isinstance(given[name], dict)}
    # The choices were made out of the wrong answers, which are what the file gave.
    if shown.get("wrongs") and not row.values.get("preview", {}).get("has_own_choices"):
        shown.pop("choices", None)
    return shown


def completed(values: dict[str, Any]) -> dict[str, Any]:
    """Choices that were made out of the wrong answers are made again."""
    return {"choices": []} | values if "wrongs" in values else values


def changed(row: UploadRow, values: dict[str, Any]) -> set[str]:
    before = editable(row)
    return {name for name, value in values.items() if _texts(value) != _texts(before.get(name, ""))}


def check(row: UploadRow, values: dict[str, Any]) -> None:
    if not (doubted := row.values.get("doubt")):
        return
    texts = {text for value in (row.values | values).values() if not isinstance(value, dict) for text in _texts(value)}
    if changed(row, values).isdisjoint(doubted["fields"] or _CONTENT) or not texts.isdisjoint(doubted["texts"]):
        raise Invalid(_("What was refused has not changed. Correct it, or tick the box below if it is right as it is."))


def _shown(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [str(entry) for entry in value if entry not in ("", None)]
    if name in TERMS:
        return term_of(name, str(value))
    if name in ("strict", "surname") and isinstance(value, bool):
        return _("yes") if value else ""
    return "" if value is None else str(value)


def _texts(value: Any) -> list[str]:
    return list(filter(None, (tidy(str(entry)) for entry in (value if isinstance(value, list | tuple) else [value]))))
