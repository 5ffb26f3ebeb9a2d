"""What this app adds to the site's shared pages."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.template import Context
from django.utils.translation import gettext as _

from games.tribune.models import KIND, Player
from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.opening import UNDER_WAY
from mindsoccer.live.web.panels import is_stale

REPORTS_SHOWN = 5
PLAYED_SHOWN = 10


_joined = Prepared(
    lambda user: Room.objects.filter(
        pk__in=Player.objects.filter(user=user, removed=False).values("room"), status__in=UNDER_WAY
    ).defer("state")
)


def to_do(context: Context) -> Iterator[ToDo]:
    """The way back in for a player, who has no seat by which `live` would find them."""
    for room in _joined(context["user"].pk):
        if not is_stale(room):
            detail, url = room.options.get("title") or room.code, room.get_absolute_url()
            yield ToDo(Urgency.LIVE, "projector", room.get_status_display(), _("Tribune"), detail, url, _("Resume"))


def played(context: Context) -> dict[str, Any] | None:
    """A Tribune leaves no `Result`, so a player's history would not lead back to their answers."""
    places = Player.objects.filter(user=context["request"].user.pk, removed=False)
    rooms = Room.objects.filter(pk__in=places.values("room"), status=Room.Status.FINISHED).defer("state")
    return {"tribunes": latest} if (latest := list(rooms.order_by("-finished_at")[:PLAYED_SHOWN])) else None


def reports(context: Context) -> dict[str, Any]:
    return _latest(hosted_by(context["request"].user.pk))


def pack_reports(context: Context) -> dict[str, Any] | None:
    shown = _latest(hosted_by(context["request"].user.pk).filter(options__pack=context["pack"].pk))
    return shown if shown["tribunes"] else None


def _latest(hosted: QuerySet[Room]) -> dict[str, Any]:
    rooms = list(hosted[: REPORTS_SHOWN + 1])
    return {"tribunes": rooms[:REPORTS_SHOWN], "has_more": len(rooms) > REPORTS_SHOWN}


def hosted_by(user_id: int | None) -> QuerySet[Room]:
    """Those that have started, the latest first."""
    rooms = Room.objects.filter(host=user_id or 0, kind=KIND, started_at__isnull=False)
    players = Count("tribune_players", filter=Q(tribune_players__removed=False))
    return (
        rooms.only("code", "options", "status", "started_at").annotate(players=players).order_by("-started_at", "-pk")
    )
