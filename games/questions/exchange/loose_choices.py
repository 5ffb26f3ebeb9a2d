"""Choices as people write them: with their letters in front, or under titles that we do not know."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.questions.content.rules import words
from games.questions.exchange.items import Item
from games.questions.exchange.right_choice import rank_in

# What a row has under each title that was left out.
Leftovers = Mapping[str, Sequence[str]]

# After a dash, a colon or a slash comes a word, or "1 - 0" and "a / b" would lose their start.
_LABEL = re.compile(
    r"(?:\(?([A-H1-8]) ?\)\s*|([A-H])\.(?![A-Z]\.)\s*|"
    r"([A-H1-8])(?:\.\s+|(?: ?[:/]| [-–])\s+(?=[^\W\d][\w'’]|(?<=(?-i:[A-H])...)\d)))(\S.*)",
    re.IGNORECASE | re.DOTALL,
)
_IN_WORDING = re.compile(r"(?:^|\s)\(?(?:a[.)].+\s\(?b|1[.)].+\s\(?2)[.)]", re.IGNORECASE | re.DOTALL)
_BEFORE_RANK = re.compile(r"^(?:(?:l[ae]|the|num[eé]ro|number) |(?:n°|#) ?)+", re.IGNORECASE)
_NO_CHOICE = re.compile(r"(?:|n|no|num|numero|date|time|temps|duree|points?|score|(?:created|updated) ?at)(?: .*)?")


def drop_labels(item: Item) -> None:
    """Makes "Nil" of "A) Nil", if every choice has its own letter or number, and puts the choices in that order."""
    values, note = item.values, _("The letters or numbers before the choices were removed, since games shuffle them.")
    answer, name = values.get("answer"), "choices" if values.get("choices") else "wrongs"
    if item.is_exported or note in item.notes or not isinstance(values.get(name), list):
        return
    given = [text for text in values[name] + [answer] * (name == "wrongs") if text]
    found = [_labelled(text) for text in given]
    texts = dict(sorted(filter(None, found)))
    if len(given) < 2 or "".join(texts) not in ("abcdefgh"[: len(given)], "12345678"[: len(given)]):
        return
    if (right := _labelled(answer)) and right in found:
        values["answer"] = right[1]
    values[name] = [text for label, text in texts.items() if name == "choices" or (label, text) != right]
    item.notes.append(note)


def _labelled(text: object) -> tuple[str, str] | None:
    parts = _LABEL.fullmatch(text.strip()) if isinstance(text, str) else None
    return ((parts[1] or parts[2] or parts[3]).lower(), parts[4]) if parts else None


def doubt_bare_ranks(rows: Sequence[tuple[Item, Leftovers]]) -> None:
    """A typed answer "B" or "2" is the rank of a choice, if the row holds choices that were not recognised."""
    alike: defaultdict[tuple[str, ...], list[tuple[Item, bool]]] = defaultdict(list)
    for item, leftovers in rows:
        if item.is_exported or any(_has(item, name) for name in ("choices", "wrongs", "clues", "wrong_choices")):
            continue
        given = item.values.get("answer") if "answer" in item.values else item.values.get("right_choice")
        rank = rank_in(_BEFORE_RANK.sub("", str(given)))
        if rank and _IN_WORDING.search(str(item.values.get("text"))[:2000]):
            item.refuse(_("Its choices seem to be inside the question. Give them apart."), "answer", "choices")
        titles = tuple(title for title, texts in leftovers.items() if texts and not _NO_CHOICE.fullmatch(words(title)))
        if (count := sum(len(leftovers[title]) for title in titles)) > 1:
            is_rank = bool(rank) and (int(rank) if rank.isdigit() else ord(rank) - ord("a") + 1) <= count
            said = words(str(item.values.get("answer"))[:50])
            is_rank |= said in map(words, titles) or bool(re.fullmatch("[a-h]( (et |and )?[a-h])+", said))
            alike[titles].append((item, is_rank))
    for titles, members in alike.items():
        ranked = [item for item, is_rank in members if is_rank]
        for item in ranked:
            message = _(
                "“%(text)s” looks like the letter or number of a choice, but these were not read as choices: %(names)s."
            ) % {
                "text": item.values.get("answer") or item.values.get("right_choice", 0),
                "names": ", ".join(title[:30] for title in titles[:8]),
            }
            # Where most such rows have ordinary answers, a "2" is likely to be one too.
            if 2 * len(ranked) >= len(members):
                item.refuse(message, "answer", "choices")
            else:
                item.notes.append(message)


def _has(item: Item, name: str) -> bool:
    value = item.values.get(name)
    return any(value) if isinstance(value, list) else bool(value)
