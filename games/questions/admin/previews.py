"""The previews of a question and of an import, which the bank's editors and the authors of packs both get."""

from dataclasses import replace
from typing import Any

from django.db.models import Case, When
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.questions.admin.base import page_of
from games.questions.content import rules
from games.questions.content.records import Record
from games.questions.exchange import items
from games.questions.media import addresses
from games.questions.models import Outcome, Question, Theme, Upload
from mindsoccer.accounts.models import User
from mindsoccer.inputs.images import MEGABYTE

ONCE_WRITTEN = {
    Outcome.ADDED.value: pgettext_lazy("rows", "Added"),
    Outcome.UPDATED.value: pgettext_lazy("rows", "Updated"),
}


def question_preview(record: Record, author: User, attempt: str = "") -> dict[str, Any]:
    faults = [str(fault) for fault in rules.faults(record)] if record.text and record.answer else []
    # Only a record of a sane size is worth the judge's time.
    telling = [] if faults else rules.telling_clues(record)
    wrong_choices = [choice for choice in record.choices if choice != record.answer]
    bounded = replace(
        record,
        text=record.text[: rules.LONGEST["text"]],
        accepted=record.accepted[: rules.MAX_VARIANTS],
        refused=(*record.refused, *wrong_choices)[: rules.MAX_VARIANTS],
    )
    return {
        "record": record,
        "previewed_media": addresses.for_author(record, author),
        "theme": Theme.objects.filter(slug__in=record.themes[:1]).first(),
        "difficulty": dict(Question.Difficulty.choices).get(record.difficulty, ""),
        "warnings": [
            *faults,
            *rules.cautions(record),
            *(_("Clue %(rank)d may give the answer away.") % {"rank": rank} for rank in telling),
        ],
        "attempt": attempt.strip(),
        "is_right": rules.accepts(bounded, attempt),
    }


def rows_preview(request: HttpRequest, upload: Upload) -> dict[str, Any]:
    counts = upload.summary.get("counts", {})
    shown = outcome if (outcome := request.GET.get("outcome")) in Outcome.values else ""
    rows = upload.rows.filter(outcome=shown) if shown else upload.rows.all()
    # What needs the editor comes first.
    urgency = Case(When(outcome=Outcome.REFUSED, then=0), When(remarks="", then=2), default=1)
    labels = {**dict(Outcome.choices), **(ONCE_WRITTEN if upload.state == Upload.State.DONE else {})}
    page = page_of(request, rows.order_by(urgency, "pk"))
    return {
        "upload": upload,
        "tabs": [(outcome, label, counts.get(outcome, 0)) for outcome, label in labels.items()],
        "shown": shown,
        "page": page,
        "rows": [(row, labels[row.outcome]) for row in page],
        "to_write": counts.get(Outcome.ADDED, 0) + counts.get(Outcome.UPDATED, 0),
    }


def file_limits() -> dict[str, Any]:
    return {
        "max_bytes": items.MAX_ARCHIVE_BYTES,
        "max_archive_megabytes": items.MAX_ARCHIVE_BYTES // MEGABYTE,
        "max_megabytes": items.MAX_BYTES // MEGABYTE,
        "max_rows": items.MAX_ROWS,
    }
