"""Storing pictures and sounds, within their owner's quota, and sweeping those that nothing points to."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import IO, Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.questions.content import store
from games.questions.content.records import tidy
from games.questions.content.rules import check
from games.questions.media.cleaning import MAX_SENT_MEGABYTES, clean
from games.questions.media.models import MediaFile
from games.questions.models import Question, Revision
from games.questions.signals import pack_questions_changing
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound, TooLarge
from mindsoccer.inputs.images import MEGABYTE, read_upload
from mindsoccer.inputs.throttle import Limit

QUOTA_MEGABYTES = 100
# Files that no question uses are outside the quota, so what an account sends in a day has a limit of its own.
DAILY_MEGABYTES = 2 * QUOTA_MEGABYTES
SENDINGS = Limit("question-media", 200, 600)
# A file is stored before its question: a form may be refused, and an import waits for its review.
GRACE = timedelta(days=8)

Sent = IO[bytes] | File[Any]
# In bytes, by stored name.
Sizes = Mapping[str, int]


def receive(upload: Sent, *, sender: User, owner: User | None, field: str = "file") -> MediaFile:
    """Stores a file that `sender` chose in a form. `owner` is None for the bank, which has no quota."""
    SENDINGS.spend(sender.pk)
    return keep(read_upload(upload, field=field, max_megabytes=MAX_SENT_MEGABYTES), owner, field=field)


def keep(
    data: bytes, owner: User | None, *, field: str = "file", pending: Sizes | None = None, dry_run: bool = False
) -> MediaFile:
    """The stored file that has this content. The `pending` files are about to join the owner's questions too."""
    digest = hashlib.sha256(data).hexdigest()
    alike = MediaFile.objects.filter(Q(sent_digest=digest) | Q(stored_digest=digest), owner=owner)
    # Its new date keeps the sweep off it.
    if (known := alike.first()) and (dry_run or alike.update(sent_at=clock.now())):
        _check_quota(owner, {**(pending or {}), known.name: known.size}, field)
        return known
    cleaned = clean(data, field)
    file = MediaFile(
        name=f"{secrets.token_hex(16)}.{cleaned.extension}",
        kind=cleaned.kind,
        owner=owner,
        size=len(cleaned.data),
        width=cleaned.width,
        height=cleaned.height,
        duration_ms=cleaned.duration_ms,
        sent_digest=digest,
        stored_digest=hashlib.sha256(cleaned.data).hexdigest(),
        sent_at=clock.now(),
    )
    _check_quota(owner, {**(pending or {}), file.name: file.size}, field)
    _check_day(owner, file.size, field)
    if not dry_run:
        default_storage.save(file.path, ContentFile(cleaned.data))
        file.save(force_insert=True)
    return file


def attach(
    question: Question, upload: Sent, *, sender: User, owner: User | None, description: str = "", credit: str = ""
) -> MediaFile:
    """Gives a stored question this picture or sound, in place of any that it had."""
    file = receive(upload, sender=sender, owner=owner)
    with transaction.atomic():
        if question.pack_id:
            # Its pack is locked first, as by every other write.
            pack_questions_changing.send(Question, pack=question.pack_id, media={file.name})
        record = store.read(Question.with_packs.select_for_update().filter(pk=question.pk)).get(question.pk)
        if record is None:
            raise NotFound(_("This question has been deleted."))
        record = replace(record, media=file.name, media_description=tidy(description), media_credit=tidy(credit))
        check(record)
        store.change({question.pk: record}, Revision.Action.EDITED, sender)
    return file


def used_by(owner: User) -> QuerySet[MediaFile]:
    """What counts against the quota: each file of the account's packs, once."""
    return MediaFile.objects.filter(pk__in=Question.with_packs.filter(pack__owner=owner).values("media"))


def used_bytes(owner: User) -> int:
    return _weight(used_by(owner))


def require_room(owner: User, names: Collection[str]) -> None:
    """Files also reach an account's questions without being sent: by a copy, or after waiting in a form."""
    if joining := dict(MediaFile.objects.filter(pk__in=names).values_list("name", "size")):
        _check_quota(owner, joining, "file")


def read(file: MediaFile) -> bytes | None:
    """None if the storage has lost it."""
    try:
        with default_storage.open(file.path) as stored:
            return bytes(stored.read())
    except FileNotFoundError:
        return None


def sweep() -> int:
    """Returns how many files went."""
    unused = MediaFile.objects.filter(sent_at__lt=clock.now() - GRACE)
    for link in MediaFile._meta.get_fields(include_hidden=True):
        if link.auto_created and link.related_model:
            rows = link.related_model._base_manager
            unused = unused.exclude(Exists(rows.filter(**{link.remote_field.name: OuterRef("pk")})))  # type: ignore[union-attr]
    return remove(unused)


def forget(owner: User) -> None:
    """For a deleted account. Its files leave past games too, and stay only where someone else's question has them."""
    own = MediaFile.objects.filter(owner=owner)
    # By then its packs are gone, in whatever order the apps have erased.
    transaction.on_commit(lambda: (withdraw(own), own.update(owner=None)), robust=True)


def withdraw(files: QuerySet[MediaFile]) -> int:
    """Removes those that no question has, from games and replays too."""
    return remove(files.exclude(Exists(Question.with_packs.filter(media=OuterRef("pk")))))


def remove(files: QuerySet[MediaFile]) -> int:
    removed = 0
    for names in store.chunks(list(files.values_list("pk", flat=True))):
        with transaction.atomic():
            going = list(files.filter(pk__in=names).select_for_update())
            MediaFile.objects.filter(pk__in=[file.pk for file in going]).delete()
            for file in going:
                transaction.on_commit(partial(default_storage.delete, file.path), robust=True)
        removed += len(going)
    return removed


def _weight(files: QuerySet[MediaFile]) -> int:
    return int(files.aggregate(total=Sum("size", default=0))["total"])


def _check_quota(owner: User | None, joining: Sizes, field: str) -> None:
    if owner is None:
        return
    used = dict(used_by(owner).values_list("name", "size"))
    if joining.keys() - used.keys() and sum({**used, **joining}.values()) > QUOTA_MEGABYTES * MEGABYTE:
        message = _("An account keeps %(most)d MB of pictures and sounds at most. Remove some from your questions.")
        raise TooLarge(message % {"most": QUOTA_MEGABYTES}, field=field, code="quota")


def _check_day(owner: User | None, more: int, field: str) -> None:
    recent = MediaFile.objects.filter(owner=owner, sent_at__gt=clock.now() - timedelta(days=1))
    if owner and _weight(recent) + more > DAILY_MEGABYTES * MEGABYTE:
        message = _("An account may send %(most)d MB of pictures and sounds a day. Try again tomorrow.")
        raise TooLarge(message % {"most": DAILY_MEGABYTES}, field=field, code="quota")
