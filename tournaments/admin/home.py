from typing import Any

from django.template import Context

from tournaments.models import FOOTBALL, BadgeApplication, Dispute, Match, Tournament
from tournaments.models.tournament import SETTLED


def shortcuts(context: Context) -> dict[str, Any] | None:
    user = context["user"]
    if not user.has_perm("tournaments.change_tournament"):
        return None
    managed = Tournament.objects.all() if user.is_admin else Tournament.objects.filter(organizer=user)
    unsettled = managed.exclude(status__in=SETTLED)
    return {
        "unsettled": unsettled.count(),
        "to_score": Match.objects.to_play().filter(tournament__in=unsettled.filter(game_type__in=FOOTBALL)).count(),
        "disputes": Dispute.objects.open().filter(tournament__in=unsettled).count(),
        "applications": BadgeApplication.objects.filter(status=BadgeApplication.Status.PENDING).count(),
    }
