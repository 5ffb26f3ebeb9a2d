"""What this app adds to the site's shared pages."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.template import Context

from games.tribune.models import KIND, Player
from mindsoccer import clock
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.opening import UNDER_WAY
from mindsoccer.live.web.panels import LOBBY_GOES_STALE, SHOWN

REPORTS_SHOWN = 5


def under_way(context: Context) -> dict[str, Any] | None:
    """The way back in, for a host or a player who closed the page."""
    user = context["request"].user
    if not user.is_authenticated:
        return None
    joined = Room.objects.filter(pk__in=Player.objects.filter(user=user, removed=False).values("room"))
    stale = Q(status=Room.Status.LOBBY, changed_at__lt=clock.now() - LOBBY_GOES_STALE)
    rooms = [
        room
        for mine in (Room.objects.filter(host=user, kind=KIND), joined)
        for room in mine.filter(~stale, status__in=UNDER_WAY).only("code", "options", "status", "host")[:SHOWN]
    ]
    return {"tribunes": rooms} if rooms else None


def reports(context: Context) -> dict[str, Any]:
    rooms = list(hosted_by(context["request"].user.pk)[: REPORTS_SHOWN + 1])
    return {"tribunes": rooms[:REPORTS_SHOWN], "has_more": len(rooms) > REPORTS_SHOWN}


def hosted_by(user_id: int | None) -> QuerySet[Room]:
    """Those that have started, the latest first."""
    rooms = Room.objects.filter(host=user_id or 0, kind=KIND, started_at__isnull=False)
    players = Count("tribune_players", filter=Q(tribune_players__removed=False))
    return (
        rooms.only("code", "options", "status", "started_at").annotate(players=players).order_by("-started_at", "-pk")
    )
