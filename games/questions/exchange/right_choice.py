"""A sheet may give the right choice by its text, its letter or its number. This works out which."""

import re

from django.utils.translation import gettext as _

from games.questions.exchange.items import Item
from games.questions.judge import fold

_RANKS = re.compile(r"(?:(?:reponse|answer|choix|choice|option) ?)?([a-h]|\d)(?:\.0|[).])?")


def settle_answers(items: list[Item], *, typed_sheet: bool) -> list[str]:
    """Replaces letters and numbers by the choice that they name. Returns notes on the whole sheet."""
    listed = [item for item in items if any(item.values.get("choices", ()))]
    by_rank = [item for item in listed if _ranks(item) and not _by_text(item)]
    by_text = [item for item in listed if _by_text(item) and not _ranks(item)]
    numbers = [(rank, item) for item in by_rank for rank in _ranks(item) if rank.isdigit()]
    from_zero = any(rank == "0" for rank, _item in numbers) and all(
        int(rank) < len(item.values["choices"]) for rank, item in numbers
    )
    for item in listed:
        ranks, text = _ranks(item), _by_text(item)
        named = [_choice_at(item, rank, from_zero) for rank in ranks]
        if text and ranks and all(named) and named != [text]:
            # "2" among the choices 2, 4 and 8: the other rows tell how this sheet does it.
            if not by_rank and (by_text or typed_sheet):
                ranks = []
            elif by_text or not by_rank:
                message = _("“%(text)s” could be a choice or the rank of another. Say which in the column mapping.")
                item.refusal = item.refusal or message % {"text": text}
                ranks = []
        elif text and not (by_rank and not by_text and len(ranks) > 1):
            ranks = []
        if len(ranks) > 1:
            item.refusal = item.refusal or _("Several choices are marked right. Keep one.")
        elif ranks and not named[0]:
            item.refusal = item.refusal or _("There is no choice “%(text)s”.") % {"text": ranks[0].upper()}
        if ranks or text:
            item.values["answer"] = named[0] if ranks else text
    for item in items:
        if (given := item.values.pop("right_choice", "")) and not item.values.get("answer"):
            item.refusal = item.refusal or _("There is no choice “%(text)s”.") % {"text": given}
    return [_("The choices are numbered from 0 in this sheet.")] if from_zero else []


def _by_text(item: Item) -> str:
    """The choice that the answer spells out."""
    answer, choices = item.values.get("answer", ""), item.values["choices"]
    if not answer or answer in choices:
        return str(answer)
    alike = [choice for choice in choices if fold(choice) == fold(answer)]
    return alike[0] if len(alike) == 1 else ""


def _ranks(item: Item) -> list[str]:
    given = fold(item.values.get("answer") or item.values.get("right_choice", ""))
    if single := _RANKS.fullmatch(given):
        return [single[1]]
    # A French spreadsheet takes "1,2" for a number, and stores 1.2.
    several = re.split(r" ?(?:[,;.+&/]| et | and ) ?| ", given)
    return several if all(re.fullmatch(r"[a-h1-8]", rank) for rank in several) else []


def _choice_at(item: Item, rank: str, from_zero: bool) -> str:
    index = int(rank) - (not from_zero) if rank.isdigit() else ord(rank) - ord("a")
    choices = item.values["choices"]
    return str(choices[index]) if 0 <= index < len(choices) else ""
