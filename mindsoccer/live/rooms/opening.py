"""The ways in which a room comes to exist."""

import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused, Throttled
from mindsoccer.hosting import prepared
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.kinds import rules_of
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.people import blocking, room_chat
from mindsoccer.live.rooms import lobby, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.moves import require_seat
from mindsoccer.live.rooms.squads import TeamSheet, seat_team
from mindsoccer.realtime import backlog

NEW_ROOMS = Limit("new-room", 120, 600)
UNDER_WAY = (Room.Status.LOBBY, Room.Status.PLAYING)

# One at most.
rooms_with_key = prepared.Prepared(lambda key: Room.objects.filter(key=key))


def require_capacity() -> None:
    """For whatever a player may start at will. A tournament's rooms are owed to its players, and always open."""
    if backlog.of_process.is_saturated(time.monotonic()):
        raise Throttled(_("The server is full just now. Games under way go on; try again in a minute."), code="busy")


def create_room(
    host: User, kind: str, variant: str, options: dict[str, Any], *, public: bool = False, side: str | None = None
) -> Room:
    """A room that waits in its lobby until `host` starts it. They take `side`: by default the first, none if empty."""
    require_capacity()
    NEW_ROOMS.spend(host.pk)
    with transaction.atomic(savepoint=False):
        room = _insert(kind=kind, variant=variant, options=options, host=host, public=public)
        # Nobody else knows of the room yet, so there is nothing to lock and nobody to tell.
        if side != "":
            side = side or rules_of(kind).shape(variant).sides[0]
            prepared.create(Seat(room=room, user=host, side=side, rank=1, away_since=room.created_at))
    return room


def open_room(
    key: str,
    kind: str,
    variant: str,
    options: dict[str, Any],
    sides: Mapping[str, Sequence[User] | TeamSheet],
    *,
    ranked: bool = False,
    paid: bool = False,
    needs_winner: bool = False,
    wait_until: datetime | None = None,
    start_now: bool = False,
) -> Room:
    """A room with reserved seats and no host; the same `key` always gives the same room.

    It starts when everyone is present, or at once with `start_now`. `waiting` says who wins at `wait_until`.
    """
    if existing := next(iter(rooms_with_key(key)), None):
        return existing
    # A team's pupils play on ranked terms, though a game with a guest in it moves no rating.
    loners = [user for team in sides.values() if not isinstance(team, TeamSheet) for user in team]
    ranked = ranked and all(user.has_account for user in loners)
    terms: dict[str, Any] = {"ranked": ranked, "paid": paid, "needs_winner": needs_winner}
    terms |= {"arrive_by": wait_until, "wake_at": wait_until}
    try:
        with transaction.atomic():
            room = _insert(key=key, kind=kind, variant=variant, options=options, **terms)
            with changing(room.code, at=0) as change:
                for side, team in sides.items():
                    if isinstance(team, TeamSheet):
                        seat_team(change, side, team)
                    else:
                        for user in team:
                            lobby.add_seat(change, user, side)
                if start_now:
                    change.begin()
            return change.room
    except IntegrityError:
        return Room.objects.get(key=key)


def rematch(code: str, user: User) -> Room:
    """The first to ask opens it, with the same options and bots; the others then join on their old side.

    Once that rematch is over, asking here is asking there, so that both players end up in one room.
    """
    with changing(_last_of_series(code, user)) as change:
        old = change.room
        if old.status != Room.Status.FINISHED:
            raise Refused(_("A rematch can only follow a finished game."))
        if not change.kind.offers_rematch(old):
            if old.is_bracket_match:
                raise Refused(_("A tournament's match has no rematch. Start a new game instead."), code="no_rematch")
            raise Refused(_("This game cannot be played again. Start a new one instead."), code="no_rematch")
        if has_lost_a_side(old.pk):
            raise Refused(_("Your opponent has deleted their account. Start a new game instead."))
        seat = change.player(user.pk)
        with_team = (seat and seat.side in change.squads) or change.snapshot().squads_run_by(user.pk)
        seated = not with_team and (seat or user.pk not in (old.host_id, old.referee_id))
        side = require_seat(change, user).side if seated else ""
        if old.rematch and old.rematch.status in UNDER_WAY:
            blocking.check_rematch(user, [old.rematch.host_id])
            # Someone who comes too late for a seat watches.
            if side and old.rematch.status == Room.Status.LOBBY:
                lobby.join(old.rematch.code, user, side)
                lobby.start_if_full(old.rematch.code)
            return old.rematch
        blocking.check_rematch(user, room_chat.people_in(change.snapshot()))
        change.kind.check_rematch(old, user)
        room = create_room(user, old.kind, old.variant, old.options, public=old.public, side=side)
        with changing(room.code) as new:
            new.update(team_names=old.team_names)
            new.set_referee(old.referee_id)
            for seat in change.seats:
                if seat.user.is_bot:
                    lobby.add_seat(new, seat.user, seat.side)
            for squad in change.squads.values():
                if not (team := squad.team).disbanded_at:
                    seat_team(new, squad.side, TeamSheet(team, team.player_ids(), team.captain_id, squad.size))
            if len(new.seats) == len(change.seats) and not (old.referee_id or old.has_squads):
                new.begin()
        change.update(rematch=room)
        return room


def has_lost_a_side(room_id: int) -> bool:
    """Whether all the players of one side have deleted their accounts."""
    seats = Seat.objects.filter(room=room_id).values_list("side", "user__deleted_at")
    return {side for side, _deleted_at in seats} != {side for side, deleted_at in seats if not deleted_at}


def _last_of_series(code: str, user: User) -> str:
    room = snapshots.find_room(code)
    while (again := room.rematch) and again.status == Room.Status.FINISHED:
        if user.pk not in (again.host_id, again.referee_id) and not again.seats.filter(user=user).exists():
            break
        room = again
    return room.code


def _insert(**fields: Any) -> Room:
    now = clock.now()
    while True:
        room = Room(created_at=now, changed_at=now, **fields)
        if prepared.create(room, unless_taken=("code",)):
            return room
