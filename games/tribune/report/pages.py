"""What `tribune/report/body.html` needs."""

from typing import Any

from django.http import HttpRequest

from games.tribune.report.tables import Report


def context_of(request: HttpRequest, report: Report) -> dict[str, Any]:
    """The address chooses the view: `?by=question`, `?by=table`, or one player's answers with `?player=ID`."""
    by = request.GET.get("by")
    context = {"report": report, "by": by if by in ("question", "table") else "player"}
    if chosen := next((line for line in report.players if str(line.id) == request.GET.get("player")), None):
        return context | {"player": chosen, "answers": report.answers_of(chosen)}
    return context
