"""What authors do to a pack and its questions. Callers find the pack through `access`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.packs.access import no_such_pack
from games.packs.models import Pack
from games.packs.signals import pack_changing
from games.questions.cards import SECRET_WORD_CATEGORY
from games.questions.content import rules, store
from games.questions.content.records import Record, digest
from games.questions.media import files
from games.questions.models import Question, Revision
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.inputs.throttle import Limit

MAX_PACKS = 100
LONGEST_NAME = 120
NEW_PACKS = Limit("new-pack", 120, 3600)
EXPORTS = Limit("pack-export", 60, 3600)


@transaction.atomic
def create_pack(owner: User, name: str, language: str = "FR", records: Sequence[Record] = ()) -> Pack:
    if not User.objects.lock(owner.pk)[owner.pk].has_account:
        raise Forbidden(_("Create an account to write your own quizzes."))
    if owner.packs.count() >= MAX_PACKS:
        message = _("An account keeps %(most)d quizzes at most. Export one and delete it to make room.")
        raise Refused(message % {"most": MAX_PACKS}, code="quota")
    NEW_PACKS.spend(owner.pk)
    pack = Pack.objects.create(owner=owner, name=name[:LONGEST_NAME], language=language)
    add_questions(pack, records)
    return pack


def copy_pack(user: User, pack: Pack) -> Pack:
    return create_pack(user, _("Copy of %(name)s") % {"name": pack.name}, pack.language, records_of(pack))


@transaction.atomic
def describe_pack(author: User, pack: Pack, name: str, language: str) -> None:
    """The judge reads numbers and articles by a question's language, so the questions follow the pack's."""
    if lock(pack.pk).language != language:
        translated = {pk: replace(record, language=language) for pk, record in store.read(pack.questions).items()}
        store.change(translated, Revision.Action.EDITED, author)
    Pack.objects.filter(pk=pack.pk).update(name=name, language=language, changed_at=clock.now())


@transaction.atomic
def delete_pack(pack: Pack) -> None:
    begin_change(pack.pk, "delete").delete()


def records_of(pack: Pack) -> list[Record]:
    """In the pack's order."""
    records = store.read(pack.questions)
    return [records[pk] for pk in pack.questions.values_list("pk", flat=True) if pk in records]


def add_questions(pack: Pack, records: Sequence[Record]) -> list[Question]:
    """At the end, as new questions that owe nothing to where they came from."""
    return store.add([_as_new(record) for record in records], pack=pack.pk)


@transaction.atomic
def save_question(
    author: User, pack: Pack, record: Record, question_id: int | None = None, *, version: str = ""
) -> int:
    """`version` is that of the content which the author started from."""
    rules.check(record)
    if question_id is None:
        return add_questions(pack, [record])[0].pk
    lock(pack.pk)
    stored = store.read_one(find_question(pack, question_id))
    if version not in ("", version_of(stored)) and stored != record:
        message = _("Someone changed this question meanwhile. Save again to replace their version with yours.")
        raise Refused(message, code="changed")
    store.change({question_id: record}, Revision.Action.EDITED, author)
    return question_id


@transaction.atomic
def duplicate_question(pack: Pack, question_id: int) -> int:
    """The copy comes just after it."""
    lock(pack.pk)
    copy = add_questions(pack, [store.read_one(find_question(pack, question_id))])[0].pk
    move_question(pack, copy, rank_of(pack, question_id) + 1)
    return copy


@transaction.atomic
def move_question(pack: Pack, question_id: int, rank: int) -> None:
    """`rank` counts from 1. Past either end, the question goes to that end."""
    begin_change(pack.pk, "questions")
    moved = find_question(pack, question_id)
    order = list(pack.questions.exclude(pk=question_id).only("position"))
    order.insert(max(rank, 1) - 1, moved)
    shifted = [Question(pk=each.pk, position=place) for place, each in enumerate(order, 1) if each.position != place]
    Question.with_packs.bulk_update(shifted, ["position"], store.CHUNK)


@transaction.atomic
def remove_question(pack: Pack, question_id: int) -> None:
    """Removing one that is already gone does nothing."""
    begin_change(pack.pk, "questions")
    pack.questions.filter(pk=question_id).delete()


def find_question(pack: Pack, question_id: int) -> Question:
    if question := pack.questions.filter(pk=question_id).first():
        return question
    raise NotFound(_("This question has been deleted."))


def rank_of(pack: Pack, question_id: int) -> int:
    """From 1; 0 once it is gone."""
    ids = list(pack.questions.values_list("pk", flat=True))
    return ids.index(question_id) + 1 if question_id in ids else 0


def version_of(record: Record) -> str:
    return digest(record.plain())


def lock(pack_id: int) -> Pack:
    """Every write takes this lock first, so that co-authors' changes follow one another."""
    if pack := Pack.objects.select_for_update(no_key=True).filter(pk=pack_id).first():
        return pack
    raise no_such_pack()


def begin_change(pack_id: int, what: str, **facts: Any) -> Pack:
    pack = lock(pack_id)
    pack_changing.send(Pack, pack=pack, what=what, **facts)
    pack.save(update_fields=["changed_at"])
    return pack


def on_questions_changing(pack: int, media: Collection[str], **kwargs: Any) -> None:
    files.require_room(begin_change(pack, "questions").owner, media)


def _as_new(record: Record) -> Record:
    categories = tuple(slug for slug in record.categories if slug == SECRET_WORD_CATEGORY)
    return replace(record, key="", status=Question.Status.PUBLISHED.value, categories=categories, expires_on=None)
