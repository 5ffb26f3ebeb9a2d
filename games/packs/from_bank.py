"""Questions that come to a pack from the bank."""

from collections import Counter
from collections.abc import Callable, Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.packs import writing
from games.packs.models import Pack
from games.questions.cards import Want
from games.questions.content import deleting, rules, store
from games.questions.models import Batch, Category, Question, Upload
from games.questions.play.selection import Bank
from games.questions.signals import deletion_planned
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.models import Room, Seat

LOOKUPS = Limit("bank-lookup", 120, 600)
MOST_WORDS = 8
# Each gives the texts of questions that this person has still to answer elsewhere. Filled by `hooks.py`.
WITHHELD: list[Callable[[User], Collection[str]]] = []


def search(
    user: User, pack: Pack, words: str = "", kind: str = "", theme: str = "", difficulty: str = ""
) -> QuerySet[Question]:
    """Only what any room could be asked: no draft, and nothing that is kept out of other rooms."""
    if Seat.objects.filter(user=user, room__kind="quiz", room__ranked=True, room__status=Room.Status.PLAYING).exists():
        raise Refused(_("The bank’s answers are closed to you while you play a ranked game. Finish it first."))
    LOOKUPS.spend(user.pk)
    want = Want((kind,) if kind else tuple(Question.Type.values), theme=theme, difficulty=difficulty)
    held = [Q(searchable__contains=word) for word in rules.words(words).split()[:MOST_WORDS]]
    withheld = [text for texts in WITHHELD for text in texts(user)]
    return Bank(pack.language).offered(want).filter(*held).exclude(text__in=withheld).order_by("lot", "pk")


@transaction.atomic
def copy_questions(user: User, pack: Pack, ids: Collection[int]) -> int:
    """Returns how many were new to the pack."""
    writing.lock(pack.pk)
    chosen = search(user, pack).filter(pk__in=ids).exclude(fingerprint__in=pack.questions.values("fingerprint"))
    return len(writing.add_questions(pack, list(store.read(chosen).values())))


@transaction.atomic
def make_private(editor: User, collection: Batch | Category) -> Pack:
    """Takes a kept-out batch or category out of the bank, into a pack of the editor's own. Retired questions stay."""
    if not type(collection).objects.select_for_update().filter(pk=collection.pk, exclusive=True).exists():
        raise Refused(_("Only what is kept out of other rooms can become a private quiz."))
    leaving = Question.objects.filter(pk__in=collection.questions.exclude(status=Question.Status.RETIRED).values("pk"))
    records = list(store.read(leaving).values())
    if not records:
        raise Invalid(_("It has no question to put in a quiz."))
    if isinstance(collection, Batch):
        deletion = deleting.Deletion(batches=[collection])
    else:
        deletion = deleting.Deletion(categories=[collection])
    for _hook, obstacles in deletion_planned.send(deleting.Deletion, deletion=deletion):
        if obstacles:
            raise Refused(" ".join(obstacles))
    language = Counter(record.language for record in records).most_common(1)[0][0]
    pack = writing.create_pack(editor, collection.name, language, records)
    # Their previews would still show the questions to every editor.
    Upload.objects.filter(batch__in=leaving.values("batch")).delete()
    deleting.delete_questions(leaving)
    if not collection.questions.exists():
        collection.delete()
    return pack
