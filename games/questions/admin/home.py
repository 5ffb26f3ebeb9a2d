from typing import Any

from django.template import Context

from games.questions.models import Batch, Question, Report
from mindsoccer.days import site_today


def shortcuts(context: Context) -> dict[str, Any] | None:
    if not context["user"].has_perm("questions.change_question"):
        return None
    drafts = Question.objects.filter(status=Question.Status.DRAFT)
    published = Question.objects.filter(status=Question.Status.PUBLISHED)
    return {
        "published": published.exclude(expires_on__lt=site_today()).count(),
        "drafts": drafts.count(),
        "waiting_reports": Report.objects.filter(status=Report.Status.OPEN).count(),
        "waiting_batches": Batch.objects.filter(pk__in=drafts.values("batch")).count(),
    }
