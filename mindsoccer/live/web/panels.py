"""The lists of rooms on the home page, and the teams that a lobby offers to bring."""

from datetime import timedelta
from typing import Any

from django.template import Context

from mindsoccer import clock
from mindsoccer.live.models import Room, Seat, Squad
from mindsoccer.live.rooms.summaries import summaries_of
from mindsoccer.teams.models import Team

SHOWN = 12
LOBBY_GOES_STALE = timedelta(hours=2)


def my_rooms(context: Context) -> dict[str, Any] | None:
    user = context["request"].user
    if not user.is_authenticated:
        return None
    seated = Seat.objects.filter(user=user).values("room")
    run = Squad.objects.filter(team__in=Team.objects.run_by(user)).values("room")
    rooms = Room.objects.filter(
        pk__in=seated.order_by().union(run), status__in=[Room.Status.LOBBY, Room.Status.PLAYING]
    )
    stale = {"status": Room.Status.LOBBY, "key": None, "changed_at__lt": clock.now() - LOBBY_GOES_STALE}
    listed = summaries_of(rooms.exclude(**stale).order_by("-changed_at")[:SHOWN])
    return {"rooms": listed} if listed else None


def public_rooms(context: Context) -> dict[str, Any]:
    rooms = Room.objects.filter(status=Room.Status.LOBBY, public=True, changed_at__gt=clock.now() - LOBBY_GOES_STALE)
    return {"rooms": summaries_of(rooms.order_by("-created_at")[:SHOWN])}


def teams_to_bring(context: Context) -> dict[str, Any] | None:
    user, room = context["request"].user, context["room"]
    is_open = room.status == Room.Status.LOBBY and room.host and context["shape"].most_per_side > 1
    if not (is_open and user.is_authenticated) or len(room.squads) == len(context["teams"]):
        return None
    teams = list(Team.objects.run_by(user).exclude(pk__in=[squad.pk for squad in room.squads]))
    return {"own_teams": teams} if teams else None
