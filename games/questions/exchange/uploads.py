"""An import made on a page: the file waits in a row, is previewed and mended, then written in the background."""

import logging
import secrets
from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any

from celery import shared_task
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from games.questions.content import store
from games.questions.content.records import tidy
from games.questions.exchange import mends, pasted
from games.questions.exchange.importing import Plan, Step
from games.questions.exchange.items import Item, Options, Reading, check_size
from games.questions.exchange.reading import read_file
from games.questions.models import Batch, Outcome, Upload, UploadRow
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.celery import soon
from mindsoccer.errors import Invalid, Refused
from mindsoccer.realtime import memory, priority

logger = logging.getLogger(__name__)
State = Upload.State

# A file under this size is dealt with before the page answers.
SMALL_FILE = 60_000
# A job that has shown no progress for this long died with its server.
ABANDONED_AFTER = timedelta(minutes=3)
# A file over this size, ZIP or not, waits in the storage and not in its row.
LARGE_ARCHIVE = 1_000_000
KEPT_FOR = timedelta(days=30)


def receive(editor: User, file: "File[bytes]", name: str = "", *, pack: int | None = None) -> Upload:
    check_size(file.size, file.read(4))
    file.seek(0)
    archive = default_storage.save(f"imports/{secrets.token_hex(16)}", file) if file.size > LARGE_ARCHIVE else ""
    options: dict[str, Any] = {"pack": pack} if pack else {}
    if isinstance(file, pasted.WithHeaderAdded):
        options["header_added"] = True
    with transaction.atomic():
        upload = Upload.objects.create(
            author=editor,
            name=tidy(name) or name_of(file),
            file_name=tidy(file.name or "")[:120],
            content=b"" if archive else file.read(),
            archive=archive,
            size=file.size,
            created_at=clock.now(),
            pack_id=pack,
            options=options,
        )
    _launch(upload)
    return upload


def name_of(file: "File[bytes]") -> str:
    file_name = tidy(file.name or "")
    return (file_name.rpartition(".")[0] or file_name)[:120]


def revise(upload: Upload, name: str = "", **options: Any) -> None:
    """Reads the file again with other options."""
    _move(upload, State.READING, name=tidy(name) or upload.name, options=upload.options | options)


def mend(upload: Upload, row: UploadRow, values: dict[str, Any], *, as_is: bool = False) -> None:
    """Lays an editor's values over one row, unless it would still be refused. `as_is` vouches for what is unchanged."""
    if row.outcome != Outcome.REFUSED and "doubt" not in row.values and not mends.changed(row, values):
        return
    values = mends.completed(values)
    options = Options(**upload.options)
    options.mends = options.mends | {row.place: options.mends.get(row.place, {}) | values}
    # Its file is looked for when the whole upload is read again.
    trial = Plan(Reading("", [Item(0, row.values | values | {"image": ""})]), options).steps[0]
    if trial.outcome == Outcome.REFUSED:
        raise Invalid(trial.reason)
    if not as_is:
        mends.check(row, values)
    revise(upload, mends=options.mends)


def confirm(upload: Upload) -> None:
    counts = upload.summary.get("counts", {})
    if not (counts.get(Outcome.ADDED) or counts.get(Outcome.UPDATED) or upload.summary.get("renames")):
        raise Refused(_("There is nothing to import from this file."))
    _move(upload, State.WRITING)


def discard(upload: Upload) -> None:
    if not Upload.objects.filter(pk=upload.pk, state=State.READY).delete()[0]:
        raise Refused(_("This import is under way or finished. Reload the page."))


def advance(upload_id: int) -> None:
    """Does the work that an upload waits for, unless another job is at it."""
    mine = Upload.objects.filter(pk=upload_id)
    if not mine.filter(_unattended()).update(worked_at=clock.now()):
        return
    upload = mine.select_related("author").get()
    with translation.override(upload.author.language), memory.no_full_collection():
        try:
            result = _write(upload) if upload.state == State.WRITING else _preview(upload)
        except Refused as refusal:
            result = _stopped(upload, str(refusal))
        except Exception:
            logger.exception("Import %s failed", upload_id)
            result = _stopped(upload, _("The import stopped on an error. Read the file again to see what is left."))
    mine.update(**result, worked_at=None)
    if result["state"] == State.DONE:
        drop_archive(upload)


@shared_task(name="games.questions.tasks.advance_upload")
def advance_upload(upload_id: int) -> None:
    """For what an earlier release left in the queue. Unlike `resume_uploads`, it holds up the worker."""
    advance(upload_id)


def resume_and_tidy() -> None:
    for upload_id in Upload.objects.filter(_unattended()).values_list("pk", flat=True):
        advance(upload_id)
    Upload.objects.filter(created_at__lt=clock.now() - KEPT_FOR).defer("content").delete()


def drop_archive(instance: Upload, **kwargs: Any) -> None:
    """Also hears of an upload's deletion, which may come with that of its pack or of its author."""
    if name := instance.archive.name:
        transaction.on_commit(partial(default_storage.delete, name), robust=True)


def _content(upload: Upload) -> bytes:
    if not upload.archive:
        return bytes(upload.content)
    with upload.archive.open("rb") as file:
        return bytes(file.read())


def _unattended() -> Q:
    return Q(state__in=Upload.BUSY) & (Q(worked_at=None) | Q(worked_at__lt=clock.now() - ABANDONED_AFTER))


def _move(upload: Upload, state: str, **fields: Any) -> None:
    if not Upload.objects.filter(pk=upload.pk, state=State.READY).update(state=state, done=0, total=0, **fields):
        raise Refused(_("This import is under way or finished. Reload the page."))
    _launch(upload)


def _launch(upload: Upload) -> None:
    if upload.size < SMALL_FILE:
        advance(upload.pk)
    else:
        soon("games.questions.tasks.resume_uploads")


def _report(upload: Upload, done: int, total: int) -> None:
    Upload.objects.filter(pk=upload.pk).update(done=done, total=total, worked_at=clock.now())


def _preview(upload: Upload) -> dict[str, Any]:
    options = Options(**upload.options)
    reading = read_file(_content(upload), options)
    upload.summary = {"format": reading.format, "columns": [asdict(column) for column in reading.columns]}
    if reading.obstacle:
        raise Invalid(reading.obstacle)
    plan = Plan(reading, options, lambda done, total: _report(upload, done, total))
    # A row keeps its id, so that a page opened to mend it outlives the mending of another.
    ids = dict(upload.rows.values_list("place", "pk"))
    stale = set(upload.rows.values_list("pk", flat=True))
    for steps in store.slices_to_write(plan.steps):
        rows = [_row(upload, step, ids.pop(step.item.place, None)) for step in steps]
        with transaction.atomic():
            upload.rows.filter(pk__in=[row.pk for row in rows if row.pk]).delete()
            UploadRow.objects.bulk_create(rows)
        stale.difference_update(row.pk for row in rows)
    _drop_rows(stale)
    themes = [(name, plan.themes.slug_of(name), count) for name, count in plan.themes.seen.most_common()]
    summary = {"counts": plan.counts, "notes": plan.notes, "themes": themes, "new_themes": plan.themes.new}
    summary["renames"] = list(plan.labels.renamings())
    memory.drain(reading.items, plan.steps)
    return {"state": State.READY, "summary": _storable(upload.summary | summary)}


def _write(upload: Upload) -> dict[str, Any]:
    # Planned afresh: the bank may have changed since the preview, or a first attempt may have written a part.
    options = Options(**upload.options)
    reading = read_file(_content(upload), options)
    places = upload.rows.values_list("place", flat=True)
    previewed = set(places.filter(outcome=Outcome.ADDED)) - set(places.exclude(outcome=Outcome.ADDED))
    plan = Plan(reading, options, lambda done, total: _report(upload, 0, total), previewed=previewed)
    if plan.counts[Outcome.ADDED] and not (upload.batch or options.pack):
        upload.batch = Batch.objects.create(name=upload.name)
        upload.save(update_fields=["batch"])
    plan.carry_out(upload.batch, upload.author, lambda done, total: _report(upload, done, total))
    added = max(plan.counts[Outcome.ADDED], upload.batch.questions.count() if upload.batch else 0)
    counts = plan.counts | {Outcome.ADDED.value: added}
    batches = plan.batches(upload.batch)
    summary = upload.summary | {"written": counts, "batches": [batch.pk for batch in batches]}
    memory.drain(reading.items, plan.steps)
    return {"state": State.DONE, "content": b"", "archive": "", "summary": summary, "batch": next(iter(batches), None)}


def _stopped(upload: Upload, reason: str) -> dict[str, Any]:
    _drop_rows(upload.rows.values_list("pk", flat=True))
    kept = {name: upload.summary[name] for name in ("format", "columns") if name in upload.summary}
    return {"state": State.READY, "summary": _storable(kept | {"obstacle": reason})}


def _drop_rows(ids: Iterable[int]) -> None:
    for part in priority.with_pauses(store.chunks(list(ids))):
        UploadRow.objects.filter(pk__in=part).delete()


def _row(upload: Upload, step: Step, pk: int | None) -> UploadRow:
    values = step.item.values | mends.doubt(step.item)
    values["preview"] = {
        "wrong_choices": step.record.wrong_choices if step.record else (),
        "media": step.record.media if step.record else "",
        "has_own_choices": any(choices) if isinstance(choices := values.get("choices"), list) else bool(choices),
    }
    if record := step.given or step.record:
        values = values | {"text": record.text, "answer": record.answer, "choices": record.choices}
        values |= {"clues": [clue.text for clue in record.clues], "points": [clue.points for clue in record.clues]}
        values |= {name: getattr(record, name) for name in ("type", "difficulty", "language")}
    return UploadRow(
        pk=pk,
        upload=upload,
        place=step.item.place,
        outcome=step.outcome,
        remarks=_storable(step.remarks),
        values=_storable(values),
    )


def _storable(value: Any, depth: int = 0) -> Any:
    """Without what a database refuses in JSON: null characters, lone surrogates, NaN, endless nesting."""
    if depth > 4:
        return ""
    if isinstance(value, str):
        return value and value.replace("\0", "").encode(errors="replace").decode()
    if isinstance(value, dict):
        return {_storable(key): _storable(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(inner, depth + 1) for inner in value]
    return str(value) if isinstance(value, float) else value
