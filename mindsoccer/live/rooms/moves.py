"""Players' moves."""

import time
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live import kinds
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms import deadlines
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.snapshots import find_room
from mindsoccer.realtime import arrivals

# A page has one move under way for each prompt, and a referee may have several pages.
MOVE_IDS_KEPT = 4


def move(
    code: str,
    user: User,
    type_: str,
    payload: dict[str, Any] | None = None,
    *,
    prompt_id: int | None = None,
    at: int | None = None,
    connection: str | None = None,
    move_id: str = "",
) -> None:
    """A move whose `move_id` was already played does nothing. Raises `deadlines.NotYet` to be sent again."""
    if not type_.isupper():
        raise Invalid(_("Unknown type of message."), field="type", code="unknown_type")
    with changing(code, at=at, in_turn=True) as change:
        played = change.room.move_ids.get(str(user.pk), [])
        if move_id in played:
            return
        require_playing(change)
        if user.pk != change.room.referee_id:
            holder = require_seat(change, user).connection
            if connection and holder and holder != connection:
                raise Refused(
                    _("Your seat is open in a newer window. Reload this one to play here."), code="seat_taken"
                )
        change.apply(type_, at=at, actor=user.pk, prompt_id=prompt_id, payload=payload or {})
        if move_id:
            change.update(move_ids={**change.room.move_ids, str(user.pk): [*played, move_id][-MOVE_IDS_KEPT:]})


def move_by_request(code: str, user: User, type_: str, payload: dict[str, Any], *, prompt_id: int | None) -> None:
    """Does what a socket does for its own moves: holds the deadlines from now, and waits for its turn."""
    arrival = arrivals.note(find_room(code).code)
    try:
        while True:
            with suppress(deadlines.NotYet):
                return move(code, user, type_, payload, prompt_id=prompt_id, at=arrival.at)
            time.sleep(deadlines.TRY_AGAIN_MS / 1000)
    finally:
        arrivals.forget(arrival)


def resign(code: str, user: User) -> None:
    with changing(code) as change:
        require_playing(change)
        captained = [side for side, squad in change.squads.items() if squad.captain_id == user.pk]
        side = captained[0] if captained else require_seat(change, user).side
        if not captained and change.snapshot().captain(side) != user.pk:
            raise Forbidden(_("Only the captain can do this."))
        change.apply(kinds.FORFEIT, payload={"side": side})


def require_lobby(change: Change) -> None:
    if change.room.status == Room.Status.PLAYING:
        raise Refused(_("This game has already started."), code="started")
    if change.room.status != Room.Status.LOBBY:
        raise Refused(_("This game is over."), code="finished")


def require_playing(change: Change) -> None:
    if change.room.status == Room.Status.LOBBY:
        raise Refused(_("This game has not started yet."), code="not_started")
    if change.room.status != Room.Status.PLAYING:
        raise Refused(_("This game is over."), code="finished")


def require_seat(change: Change, user: User) -> Seat:
    seat = change.seat(user.pk)
    if seat is None and change.player(user.pk):
        raise Forbidden(_("You are on the bench."), code="benched")
    if seat is None:
        raise Forbidden(_("You have no seat in this game."), code="not_seated")
    return seat
