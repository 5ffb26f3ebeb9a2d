from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from mindsoccer.accounts.models import BotLevel, User
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.kinds import matchmaking_of, presentation_of
from mindsoccer.live.models import Room
from mindsoccer.live.people import challenges
from mindsoccer.live.rooms.names import default_team_name
from mindsoccer.live.rooms.opening import UNDER_WAY, has_lost_a_side
from mindsoccer.live.rooms.snapshots import SeatView, Snapshot, SquadView
from mindsoccer.live.web.endings import result_for
from mindsoccer.live.web.sharing import preview_of

register = template.Library()
register.filter(default_team_name)
register.filter(preview_of)
register.simple_tag(result_for)

_ranked_before = Prepared(lambda room: Room.objects.filter(rematch=room, ranked=True).defer("state"))


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str) -> SafeString:
    return format_html('<div id="part-{}" class="part">{}</div>', name, context["parts"][name])


@register.filter
def player_name(user_id: int, room: Snapshot) -> str:
    seat = room.player(user_id)
    return seat.name if seat else ""


@register.filter
def people(ids: list[int]) -> list[User]:
    return list(User.objects.filter(pk__in=ids).order_by("name"))


@register.filter
def team_name(side: str, room: Snapshot) -> str:
    return room.team_name(side)


@register.filter
def squad_of(side: str, room: Snapshot) -> SquadView | None:
    return room.squad(side)


@register.filter
def in_the_room(seats: list[SeatView]) -> int:
    return sum(seat.present for seat in seats)


@register.filter
def room_title(room: Snapshot) -> str:
    return presentation_of(room.kind).title(room.variant)


@register.filter
def lost_a_side(room: Snapshot) -> bool:
    return has_lost_a_side(room.id)


@register.simple_tag
def rematch_of(room: Snapshot) -> dict[str, bool] | None:
    """Read afresh: a finished room does not change when its rematch does."""
    stored = Room.objects.select_related("rematch").defer("state", "rematch__state").get(pk=room.id)
    if (
        room.status != Room.Status.FINISHED
        or not matchmaking_of(room.kind).offers_rematch(stored)
        or has_lost_a_side(room.id)
    ):
        return None
    return {"under_way": stored.rematch is not None and stored.rematch.status in UNDER_WAY}


@register.filter
def follows_ranked_game(room: Snapshot) -> bool:
    return bool(_ranked_before(room.id))


@register.simple_tag
def awaited_by(user_id: int | None, room: Snapshot, can_start: bool) -> list[str]:
    """It reads the database only while a side is empty."""
    return challenges.awaited_by(user_id, room) if user_id and not can_start else []


@register.filter
def level_name(level: str) -> str:
    return str(BotLevel(level).label)
