"""The lists of rooms on the home page, and the teams that a lobby offers to bring."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, prefetch_related_objects
from django.template import Context
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.kinds import rules_of
from mindsoccer.live.models import Room, Seat, Squad
from mindsoccer.live.people.challenges import INVITED
from mindsoccer.live.rooms.opening import UNDER_WAY
from mindsoccer.live.rooms.summaries import RoomSummary, summaries_of
from mindsoccer.social.models import Notification
from mindsoccer.teams.models import Team

SHOWN = 12
MOST_OWN = 30
LOBBY_GOES_STALE = timedelta(hours=2)


def _invitations_of(user: Any) -> QuerySet[Notification]:
    return Notification.objects.filter(user=user, kind=INVITED.slug)


def _rooms_of(user: Any) -> QuerySet[Room]:
    """Those under way in which they play, run a team, host or referee, and the lobbies to which they are invited."""
    seated = Seat.objects.filter(user=user).order_by().values("room")
    run = Squad.objects.filter(team__in=Team.objects.run_by(user)).order_by().values("room")
    led = Room.objects.filter(Q(host=user) | Q(referee=user)).values("pk")
    invited = Room.objects.filter(code__in=_invitations_of(user).values("key"), status=Room.Status.LOBBY).values("pk")
    return Room.objects.filter(pk__in=seated.union(run, led, invited, all=True), status__in=UNDER_WAY)


_own_rooms = Prepared(
    lambda user: (
        _rooms_of(user)
        .annotate(invited=Exists(_invitations_of(user).filter(key=OuterRef("code"))))
        .order_by("-changed_at")[:MOST_OWN]
    )
)
_own_seats = Prepared(lambda user: Seat.objects.filter(room__in=_rooms_of(user)).select_related("user"))
_public_rooms = Prepared(
    lambda: Room.objects.filter(status=Room.Status.LOBBY, public=True).defer("state").order_by("-created_at")[:SHOWN]
)


def is_stale(room: Room) -> bool:
    """A lobby that its host has forgotten."""
    return room.status == Room.Status.LOBBY and not room.key and room.changed_at < clock.now() - LOBBY_GOES_STALE


def my_rooms(context: Context) -> dict[str, Any] | None:
    user = context["request"].user
    if not (user.is_authenticated and (rooms := [room for room in _own_rooms(user.pk) if not is_stale(room)])):
        return None
    seats = _own_seats(user.pk)
    prefetch_related_objects([room for room in rooms if room.has_squads], "squads__team")
    summaries = [RoomSummary.of(room, [seat for seat in seats if seat.room_id == room.pk]) for room in rooms]
    joined = {seat.room_id for seat in seats if seat.user_id == user.pk}
    invited = {room.code for room in rooms if getattr(room, "invited", False) and room.pk not in joined}
    return {"rooms": summaries, "urgencies": [_urgency(room, user.pk) for room in rooms], "invited": invited}


def to_do(context: Context) -> Iterator[ToDo]:
    found = my_rooms(context) or {"rooms": (), "urgencies": ()}
    for room, urgency in zip(found["rooms"], found["urgencies"], strict=True):
        state = _("Your turn") if urgency == Urgency.TURN else str(Room.Status(room.status).label)
        kicker = " · ".join(filter(None, (state, room.occasion)))
        players = ", ".join(room.players) or room.code
        if room.code in found["invited"]:
            inbox = f"{reverse('social:inbox')}#{room.code}"
            yield ToDo(
                min(urgency, Urgency.TURN), "swords", _("A friend invites you"), room.title, players, inbox, _("Reply")
            )
        else:
            yield ToDo(urgency, "play", kicker, room.title, players, room.get_absolute_url(), _("Resume"))


def public_rooms(context: Context) -> dict[str, Any] | None:
    """Their players are looked up only when the template has not kept this `stamp`."""
    if not (stamp := [(room.pk, room.version) for room in _public_rooms() if not is_stale(room)]):
        return None
    rooms = SimpleLazyObject(lambda: summaries_of(Room.objects.filter(pk__in=dict(stamp)).order_by("-created_at")))
    return {"rooms": rooms, "stamp": stamp}


def _urgency(room: Room, user_id: int) -> Urgency:
    rules = rules_of(room.kind)
    if not rules.lasts_days:
        waits_for_nobody = room.key and len(rules.shape(room.variant).sides) == 1
        return Urgency.ANY_TIME if waits_for_nobody else Urgency.LIVE
    return Urgency.TURN if room.state and rules.is_turn_of(room.state, user_id) else Urgency.ANY_TIME


def teams_to_bring(context: Context) -> dict[str, Any] | None:
    user, room = context["request"].user, context["room"]
    is_open = room.status == Room.Status.LOBBY and room.host and context["shape"].most_per_side > 1
    if not (is_open and user.is_authenticated) or len(room.squads) == len(context["teams"]):
        return None
    teams = list(Team.objects.run_by(user).exclude(pk__in=[squad.pk for squad in room.squads]))
    return {"own_teams": teams} if teams else None
