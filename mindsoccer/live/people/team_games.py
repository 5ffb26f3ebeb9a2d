"""Bringing a team into a friendly room, and keeping open rooms in step with their teams."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.models import Room, Squad
from mindsoccer.live.rooms import lineups, lobby, squads
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.squads import TeamSheet
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard
from mindsoccer.teams.models import Team
from mindsoccer.teams.people import access


def bring_team(code: str, user: User, team_id: int, side: str = "") -> None:
    """On the user's own side, or else on an empty one. Its players are told, and are lined up as they come."""
    team = access.find_team(team_id)
    access.require_manager(team, user)
    with lobby.in_lobby(code) as change:
        if user.pk in change.room.barred:
            raise Forbidden(_("The host has removed you from this game."))
        if any(squad.team_id == team.pk for squad in change.squads.values()):
            return
        if change.shape.most_per_side == 1:
            raise Refused(_("This game is not played in teams."))
        roster = team.player_ids()
        side = _side_for(change, user, roster, side)
        for seat in change.team(side):
            if seat.user_id not in roster:
                change.free(seat)
        squads.seat_team(change, side, TeamSheet(team, roster, team.captain_id, change.shape.most_per_side))
        for seat in change.everyone:
            if seat.side == side and seat.user_id != user.pk and not seat.connection:
                inbox.notify(seat.user_id, CALLED_UP, change.room.code, {"room": change.room.code, "player": user.pk})


def withdraw_team(code: str, user: User, side: str) -> None:
    with lobby.in_lobby(code) as change:
        if squad := change.squads.get(side):
            if user.pk != change.room.host_id and not squad.is_run_by(user.pk):
                raise Forbidden(_("Only the team's captain or coach can do this."))
            _withdraw(change, side)


def follow_team(team: Team, **kwargs: Any) -> None:
    """After the commit, since a room's lock is never taken inside a team's.

    A tournament's room keeps its own roster, and follows the captain and the coach alone.
    """
    for squad in _under_way().filter(team=team).select_related("room").defer("room__state"):
        transaction.on_commit(partial(_follow, squad.room.code, squad.side), robust=True)


def _under_way() -> QuerySet[Squad]:
    return Squad.objects.filter(room__status__in=[Room.Status.LOBBY, Room.Status.PLAYING])


@transaction.atomic
def _follow(code: str, side: str) -> None:
    with changing(code) as change:
        if side not in change.squads:
            return
        team, seated = change.squads[side].team, [seat.user_id for seat in change.everyone if seat.side == side]
        if team.disbanded_at and change.room.status == Room.Status.LOBBY and not change.room.key:
            _withdraw(change, side)
            return
    roster = seated if change.room.key else team.player_ids()
    lineups.update_sheet(code, side, TeamSheet(team, roster, team.captain_id, change.squads[side].size))


def _side_for(change: Change, user: User, roster: list[int], side: str) -> str:
    own = change.player(user.pk)
    wanted = [lobby.known_side(change, side)] if side else [*([own.side] if own else []), *change.shape.sides]
    for candidate in wanted:
        strangers = [seat for seat in change.team(candidate) if seat.user_id not in (*roster, user.pk)]
        if candidate not in change.squads and not strangers:
            return candidate
    raise Refused(_("A team needs a side of its own. Other players are sitting there."), code="full")


def _withdraw(change: Change, side: str) -> None:
    """Those who are lined up and in the room keep their seats."""
    for seat in change.everyone:
        if seat.side == side and (seat.benched or not seat.connection):
            change.free(seat)
    change.squads.pop(side).delete()
    change.update(has_squads=bool(change.squads))


def _describe_call_up(user: User, data: Data) -> EntryCard | None:
    seat = user.seats.filter(room__code=data["room"], room__status=Room.Status.LOBBY).select_related("room").first()
    squad = seat.room.squads.filter(side=seat.side).select_related("team").first() if seat else None
    if seat is None or squad is None:
        return None
    names = {"team": str(squad.team), "game": presentation_of(seat.room.kind).title(seat.room.variant)}
    url = seat.room.get_absolute_url()
    text = _("%(team)s is about to play: %(game)s.") % names
    return EntryCard(text, url, "shield", actions=[EntryAction(_("Join the room"), url)])


CALLED_UP = inbox.EntryKind("team-called-up", inbox.CHALLENGES, _describe_call_up, push_for=timedelta(minutes=30))
