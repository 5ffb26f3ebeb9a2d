"""One JSON object as a question, whether it is ours or names its parts in another way."""

import re
from typing import Any

from django.utils.translation import gettext as _

from games.questions.content.records import FIELDS
from games.questions.content.rules import words
from games.questions.exchange import cells, columns
from games.questions.exchange.items import Item, take_media

# The keys of a choice that is an object, as in {"text": "Nil", "isCorrect": false}.
_TEXT_KEYS = "text texte answertext answer reponse choice option content value label libelle title".split()
_MARK_KEYS = "correct iscorrect correcte estcorrect estcorrecte right isright bonne juste valid isanswer".split()
_NAME_KEYS = ("id", "key", "letter", "lettre", "label", "value")


def role_of(key: str) -> str:
    return key if key in FIELDS and key != "media" else columns.role_of(key[: columns.LONGEST_TITLE])


def fill(item: Item, entry: dict[str, Any]) -> dict[str, list[str]]:
    """Returns the texts under each key that was left out."""
    roles = {key: role_of(key) for key in entry}
    answers = [key for key, role in roles.items() if role in ("answer", "right_choice")]
    if "choices" not in roles.values():
        # "answers" holds the choices when something else tells the right one.
        for key in answers:
            if _is_several(entry[key]) and (len(answers) > 1 or _objects(entry[key])):
                roles[key] = "choices"
                break
    for role in ("choice", "clue"):
        # One "hint" makes no riddle.
        if len(keys := [key for key in entry if roles[key] == role]) == 1 and not _is_several(entry[keys[0]]):
            roles[keys[0]] = ""
    leftovers = {}
    for key, value in entry.items():
        role = roles[key]
        if role == "image":
            take_media(item, _text(value.get("url") if isinstance(value, dict) else value or ""))
        elif role in item.values:
            item.refuse(_("“%(key)s” is given twice.") % {"key": key})
        elif role == "clues" and isinstance(value, list) and all(isinstance(clue, dict) for clue in value):
            _take_clues(item, value)
        elif role in FIELDS or role in ("wrongs", "labels", "right_choice"):
            item.values[role] = value
        elif role not in columns.ONE_OF_A_LIST:
            inner = list(value.values()) if isinstance(value, dict) else value
            leftovers[key] = [str(each) for each in inner] if isinstance(inner, list) else cells.split(_text(inner))
    for role, name in columns.ONE_OF_A_LIST.items():
        if keys := [key for key in entry if roles[key] == role]:
            if item.values.get(name):
                item.refuse(_("“%(key)s” is given twice.") % {"key": keys[0]})
            elif len(keys) == 1 and _is_several(entry[keys[0]]):
                item.values[name] = entry[keys[0]]
            else:
                item.values[name] = _in_order({key: entry[key] for key in keys})
                if role == "choice":
                    _take_named_key(item, {key: entry[key] for key in keys})
    _take_choices(item)
    return leftovers


def is_settleable(item: Item) -> bool:
    """Whether its choices and its answer are all texts. The others are refused later, with the field's name."""
    choices = item.values.get("choices", [])
    given = (item.values.get(name, "") for name in ("answer", "right_choice"))
    return isinstance(choices, list) and all(isinstance(text, str) for text in (*choices, *given))


def _take_named_key(item: Item, choices: dict[str, Any]) -> None:
    """`"answer": "option2"` names the key of the right choice. A lone letter may be a choice's text, so it waits."""
    given = _text(item.values.get("answer") or item.values.get("right_choice")).lower()
    for key, choice in choices.items():
        if len(key) > 1 and key.lower() == given and _text(choice):
            item.values.pop("right_choice", None)
            item.values["answer"], item.is_settled = _text(choice), True


def _take_choices(item: Item) -> None:
    values = item.values
    choices, names = values.get("choices"), []
    is_number = type(values.get("answer", values.get("right_choice"))) is int
    item.has_index = is_number and isinstance(choices, list) and all(isinstance(each, str) for each in choices)
    if "right_choice" in values:
        values["right_choice"] = _text(values["right_choice"])
    if not choices:
        return
    if isinstance(choices, str):
        choices = cells.split(choices)
    elif isinstance(choices, dict) and all(isinstance(mark, bool) for mark in choices.values()):
        choices = [{"text": text, "correct": mark} for text, mark in choices.items()]
    elif isinstance(choices, dict):
        names, choices = list(choices), list(choices.values())
    if not isinstance(choices, list):
        return
    marked = []
    if objects := _objects(choices):
        marked = [index for index, each in enumerate(objects) if _is_marked(each)]
        choices = [next((each[key] for key in _TEXT_KEYS if key in each), each) for each in objects]
        names = names or [_text(next((each[key] for key in _NAME_KEYS if key in each), "")) for each in objects]
    values["choices"] = choices = [each if isinstance(each, list | dict) else _text(each) for each in choices]
    if "answer" in values and not isinstance(values["answer"], dict):
        values["answer"] = _text(values["answer"])
    given = values.get("answer") or values.get("right_choice")
    # A choice that has a name of its own is told by that name, wherever it stands.
    named = [index for index, name in enumerate(names) if given and name.lower() == str(given).lower()]
    if not (named or marked):
        return
    right = {*named, *marked} | ({choices.index(given)} if given in choices and not named else set())
    if len(right) > 1:
        item.refuse(_("Several choices are marked right. Keep one."), "answer", "choices")
    values.pop("right_choice", None)
    values["answer"], item.is_settled = choices[min(right)], True


def _is_several(value: Any) -> bool:
    return isinstance(value, list | dict) and len(value) > 1


def _objects(value: Any) -> list[dict[str, Any]]:
    if not (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        return []
    return [{re.sub("[ _]", "", words(key)): inner for key, inner in each.items()} for each in value]


def _is_marked(choice: dict[str, Any]) -> bool:
    return any(_text(choice.get(key)).lower() in ("true", "1", "vrai", "oui", "yes") for key in _MARK_KEYS)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool | int | float):
        return str(value).upper().removesuffix(".0")
    return "" if value is None else str(value).strip()


def _in_order(given: dict[str, Any]) -> list[Any]:
    ranked = dict(zip(columns.ranks_of(list(given)), given.values(), strict=True))
    return [ranked.get(rank, "") for rank in range(max(ranked) + 1)]


def _take_clues(item: Item, clues: list[dict[str, Any]]) -> None:
    orders = [str(clue.get("order", rank)).strip().removesuffix(".0") for rank, clue in enumerate(clues)]
    if all(re.fullmatch("[0-9]{1,4}", order) for order in orders) and len(set(orders)) == len(orders):
        clues = [clue for _order, clue in sorted(zip(map(int, orders), clues, strict=True), key=lambda pair: pair[0])]
    else:
        item.refusal = _("Give each clue a different “order”, as a whole number.")
    if not all(clue.get("text") for clue in clues):
        item.refusal = _("A clue has no “text”.")
    item.values["clues"] = [clue.get("text") for clue in clues]
    item.values["points"] = [clue.get("pointsValue") for clue in clues]
