"""Reads and writes records in bulk. Every change to a question's content goes through here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count, Max, QuerySet

from games.questions.content import rules
from games.questions.content.records import FIELDS, Hint, Record
from games.questions.judge import fold
from games.questions.models import Batch, Category, Clue, Question, Revision, Theme, new_key
from games.questions.signals import pack_questions_changing
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.hosting import prepared
from mindsoccer.realtime import priority

T = TypeVar("T")

CHUNK = 500
# Moves may have to wait for a transaction, so a long job writes this many questions in each.
WRITTEN_AT_ONCE = 25
RELATIONS = ("themes", "categories", "clues")
COLUMNS = tuple(name for name in FIELDS if name not in RELATIONS)
LISTS = ("choices", "wrong_choices", "accepted", "refused", "synonyms")

Themed = Question.themes.through
Filed = Question.categories.through


def chunks(items: Sequence[T], size: int | None = None) -> Iterator[Sequence[T]]:
    size = size or CHUNK
    return (items[start : start + size] for start in range(0, len(items), size))


def slices_to_write(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """A transaction for each, and a pause after it."""
    return priority.with_pauses(chunks(items, WRITTEN_AT_ONCE))


def read(questions: QuerySet[Question]) -> dict[int, Record]:
    """The records by id, oldest first."""
    records = {}
    for ids in chunks(sorted(set(questions.values_list("pk", flat=True)))):
        themes = _grouped(Themed.objects.filter(question__in=ids).order_by("pk"), "theme__slug")
        categories = _grouped(Filed.objects.filter(question__in=ids).order_by("pk"), "category__slug")
        clues = _grouped(Clue.objects.filter(question__in=ids), "text", "points")
        for row in Question.with_packs.filter(pk__in=ids).order_by("pk").values("pk", *COLUMNS):
            pk = row.pop("pk")
            row["media"] = row["media"] or ""
            records[pk] = Record(
                **row | {name: tuple(row[name]) for name in LISTS},
                themes=tuple(slug for (slug,) in themes[pk]),
                categories=tuple(slug for (slug,) in categories[pk]),
                clues=tuple(Hint(*clue) for clue in clues[pk]),
            )
    return records


def read_one(question: Question) -> Record:
    return read(Question.with_packs.filter(pk=question.pk))[question.pk]


@transaction.atomic
def add(records: Sequence[Record], batch: Batch | None = None, *, pack: int | None = None) -> list[Question]:
    """To the bank, or to the end of a pack. Their themes and categories must exist."""
    questions = [Question(**_columns(record) | {"key": record.key or new_key()}, batch=batch) for record in records]
    if pack:
        for position, question in enumerate(questions, _next_position(pack, records)):
            question.pack_id, question.position = pack, position
    Question.with_packs.bulk_create(questions, batch_size=CHUNK)
    _relate({question.pk: record for question, record in zip(questions, records, strict=True)})
    return questions


@transaction.atomic
def change(records: Mapping[int, Record], action: Revision.Action, author: User | None = None) -> int:
    """Gives questions a new content, and notes what differs in their history. Returns how many changed."""
    changed = 0
    for ids in chunks(sorted(records)):
        revisions, to_relate = [], {}
        for pack in set(Question.with_packs.filter(pk__in=ids).values_list("pack", flat=True)) - {None}:
            pack_questions_changing.send(Question, pack=pack, media={records[pk].media for pk in ids})
        for pk, old in read(Question.with_packs.select_for_update().filter(pk__in=ids)).items():
            if changes := old.changes_to(records[pk]):
                before = _columns(old)
                differing = {name: value for name, value in _columns(records[pk]).items() if value != before[name]}
                if differing:
                    Question.with_packs.filter(pk=pk).update(**differing)
                if not changes.keys().isdisjoint(RELATIONS):
                    to_relate[pk] = records[pk]
                revisions.append(Revision(question_id=pk, author=author, action=action, changes=changes))
        for model in (Themed, Filed, Clue):
            model.objects.filter(question__in=list(to_relate)).delete()
        _relate(to_relate)
        changed += len(Revision.objects.bulk_create(revisions))
    return changed


def _next_position(pack: int, adding: Sequence[Record]) -> int:
    pack_questions_changing.send(Question, pack=pack, media={record.media for record in adding})
    held = Question.with_packs.filter(pack=pack).aggregate(count=Count("pk"), last=Max("position", default=0))
    if held["count"] + len(adding) > rules.MAX_PACK_QUESTIONS:
        raise Invalid(rules.pack_is_full(), field="questions")
    return int(held["last"]) + 1


def _columns(record: Record) -> dict[str, Any]:
    searchable = fold(" ".join([record.wording, record.answer, *record.accepted, *record.choices, record.explanation]))
    return {name: getattr(record, name) for name in COLUMNS if name != "media"} | {
        "media_id": record.media or None,
        "searchable": searchable,
        "fingerprint": record.fingerprint,
    }


def _relate(records: Mapping[int, Record]) -> None:
    themes = dict(Theme.objects.values_list("slug", "pk"))
    categories = dict(Category.objects.values_list("slug", "pk"))
    items = records.items()
    themed = [(pk, themes[slug]) for pk, record in items for slug in record.themes]
    filed = [(pk, categories[slug]) for pk, record in items for slug in record.categories]
    clues = [(pk, order, *clue) for pk, record in items for order, clue in enumerate(record.clues, 1)]
    prepared.insert(Themed, ("question", "theme"), themed)
    prepared.insert(Filed, ("question", "category"), filed)
    prepared.insert(Clue, ("question", "order", "text", "points"), clues)


def _grouped(rows: QuerySet[Any], *columns: str) -> Mapping[int, Iterable[Any]]:
    groups = defaultdict(list)
    for question_id, *values in rows.values_list("question_id", *columns):
        groups[question_id].append(values)
    return groups
