from typing import Any

from django.db.models import QuerySet
from django.template import Context
from django.urls import reverse

from tournaments.models import BadgeApplication, Dispute, Match, Tournament
from tournaments.models.tournament import SETTLED
from tournaments.people import access


def shortcuts(context: Context) -> dict[str, Any] | None:
    user = context["user"]
    if not user.has_perm("tournaments.change_tournament"):
        return None
    managed = Tournament.objects.all() if user.is_admin else access.organised_by(user)
    unsettled = managed.exclude(status__in=SETTLED)
    matches = Match.objects.filter(tournament__in=unsettled)
    return {
        "unsettled": unsettled.count(),
        "to_score": _pile(matches.to_score(user), "score"),
        "stuck": _pile(matches.stuck(), "room"),
        "disputes": Dispute.objects.open().filter(tournament__in=unsettled).count(),
        "applications": BadgeApplication.objects.filter(status=BadgeApplication.Status.PENDING).count(),
    }


def _pile(matches: QuerySet[Match], need: str) -> dict[str, Any]:
    """How many there are, and the link to the only one or to their list."""
    ids = list(matches.values_list("pk", flat=True))
    listed = f"{reverse('admin:tournaments_match_changelist')}?needs={need}"
    return {"count": len(ids), "url": reverse("admin:tournaments_match_change", args=ids) if len(ids) == 1 else listed}
