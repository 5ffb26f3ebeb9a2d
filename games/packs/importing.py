"""Files and API entries on their way into a pack, through the bank's importer."""

from collections import Counter
from functools import partial
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.packs import writing
from games.packs.models import Pack
from games.questions.exchange import json_entries, uploads
from games.questions.exchange.importing import Plan
from games.questions.exchange.items import Item, Options, Reading
from games.questions.models import Upload, UploadRow
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.inputs.throttle import Limit

IMPORTS = Limit("pack-import", 30, 3600)
# Each mend or change of options reads the whole file again.
READINGS = Limit("pack-import-reading", 300, 3600)
# A file waits in the database, outside any quota, so an account's newest push out its oldest.
MOST_WAITING = 3


def uploads_of(pack: Pack) -> QuerySet[Upload]:
    return Upload.objects.filter(pack=pack).defer("content")


def receive(author: User, pack: Pack, file: "File[bytes]") -> Upload:
    IMPORTS.spend(author.pk)
    upload = uploads.receive(author, file, pack=pack.pk)
    idle = Upload.objects.filter(author=author, pack__isnull=False).exclude(state=Upload.State.WRITING)
    Upload.objects.filter(pk__in=list(idle.values_list("pk", flat=True)[MOST_WAITING:])).defer("content").delete()
    return upload


def receive_as_new(owner: User, file: "File[bytes]", language: str) -> Upload:
    pack = writing.create_pack(owner, uploads.name_of(file) or _("New quiz"), language)
    try:
        return receive(owner, pack, file)
    except Exception:
        pack.delete()
        raise


@transaction.atomic
def discard(author: User, pack: Pack, upload: Upload) -> bool:
    """A pack that was made for this file, and holds nothing else, goes with it. Returns whether it went."""
    writing.lock(pack.pk)
    uploads.discard(upload)
    return _delete_if_unused(pack.pk, author.pk, upload.name)


def on_upload_deleted(instance: Upload, **kwargs: Any) -> None:
    """A file that was left waiting expires, or is pushed out by newer ones."""
    if instance.pack_id and instance.state != Upload.State.DONE:
        tidy = partial(_delete_if_unused, instance.pack_id, instance.author_id, instance.name)
        transaction.on_commit(tidy, robust=True)


@transaction.atomic
def _delete_if_unused(pack_id: int, author_id: int, name: str) -> bool:
    pack = Pack.objects.select_for_update(no_key=True).filter(pk=pack_id, owner=author_id, name=name, link="").first()
    if pack is None or any(rows.exists() for rows in (pack.questions, pack.co_authors, uploads_of(pack))):
        return False
    writing.delete_pack(pack)
    return True


def read_again(author: User, upload: Upload, **options: Any) -> None:
    READINGS.spend(author.pk)
    uploads.revise(upload, **options)


def mend(author: User, upload: Upload, row: UploadRow, values: dict[str, Any], *, as_is: bool) -> None:
    READINGS.spend(author.pk)
    uploads.mend(upload, row, values, as_is=as_is)


def follow_language(pack: Pack) -> None:
    """A pack that a file has filled is in that file's language."""
    if languages := Counter(pack.questions.values_list("language", flat=True)):
        Pack.objects.filter(pk=pack.pk).update(language=languages.most_common(1)[0][0])


@transaction.atomic
def create_from_entries(owner: User, name: str, entries: list[dict[str, Any]], language: str = "") -> Pack:
    """All of them or none. An answer is always a text, never a choice's rank, and a repeated question is kept."""
    pack = writing.create_pack(owner, name, language or "FR")
    items = [Item(rank) for rank, _entry in enumerate(entries, 1)]
    for item, entry in zip(items, entries, strict=True):
        json_entries.fill(item, {key: value for key, value in entry.items() if key not in ("id", "media")})
    records = []
    for index, step in enumerate(Plan(Reading("JSON", items), Options(language=language, pack=pack.pk)).steps):
        if step.given is None:
            message = _("Question %(rank)d: %(reason)s") % {"rank": index + 1, "reason": step.reason}
            raise Invalid(message, field=f"questions.{index}")
        records.append(step.given)
    writing.add_questions(pack, records)
    follow_language(pack)
    pack.refresh_from_db()
    return pack
