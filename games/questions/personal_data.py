"""What the bank knows of a player."""

import base64
from typing import Any

from django.db.models.functions import Coalesce

from games.questions.media import files
from games.questions.media.models import MediaFile
from games.questions.models import Encounter, Report
from mindsoccer.accounts.models import User


def export(user: User) -> dict[str, Any]:
    reports = Report.objects.filter(user=user).order_by("pk")
    fields = ("kind", "typed", "comment", "created_at", "status", "reply")
    met = Encounter.objects.filter(user=user).order_by("pk")
    return {
        "reports": list(reports.values(*fields, question_text=Coalesce("question__text", "deleted_question"))),
        "met": list(met.values_list("question__key", flat=True)),
        "media": [{"file": file.path, "content": _as_text(file)} for file in files.used_by(user).order_by("sent_at")],
    }


def erase(user: User) -> None:
    Report.objects.filter(user=user).delete()
    Encounter.objects.filter(user=user).delete()
    files.forget(user)


def _as_text(file: MediaFile) -> str | None:
    data = files.read(file)
    return None if data is None else f"data:{file.content_type};base64,{base64.b64encode(data).decode()}"
