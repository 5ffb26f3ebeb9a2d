"""Who is at their seat, and what the others may do when someone is not."""

import logging
from collections import deque

from django.db import OperationalError
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live import kinds
from mindsoccer.live.models import Pulse, Room, Seat
from mindsoccer.live.rooms import absence, squads
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.moves import require_playing, require_seat
from mindsoccer.live.rooms.snapshots import Snapshot

logger = logging.getLogger(__name__)

_departing: deque[tuple[str, str]] = deque()


def arrive(code: str, user_id: int, connection: str) -> Snapshot:
    """The newest connection takes the seat, from an older one or from a bot. Returns the room as it then is."""
    with changing(code, for_seats=True) as change:
        if change.room.status in (Room.Status.LOBBY, Room.Status.PLAYING):
            _take_place(change, user_id, connection)
    return change.snapshot()


def _take_place(change: Change, user_id: int, connection: str) -> None:
    if user_id == change.room.referee_id:
        change.update(referee_connection=connection, referee_away_since=None, volunteers=[])
        begin_if_ready(change)
    if seat := change.player(user_id):
        change.update_seat(
            seat, connection=connection, away_since=None, has_come=True, called_back=False, stand_in=False, lag_ms=0
        )
        _tell_game(change, seat)
        go_on(change)


def go_on(change: Change) -> None:
    """In a lobby, after someone came or a line-up changed."""
    if change.room.status != Room.Status.LOBBY:
        return
    squads.follow_presence(change)
    if change.everyone_is_here():
        begin_if_ready(change)
    elif change.room.key:
        change.call_back()


def begin_if_ready(change: Change) -> None:
    """For a room with reserved seats."""
    is_waiting = change.room.status == Room.Status.LOBBY and change.room.key
    if is_waiting and change.everyone_is_here() and not change.awaits_referee():
        change.begin_reserved()


def depart(code: str, connection: str) -> None:
    with changing(code) as change:
        if change.room.referee_connection == connection:
            change.update(referee_connection="", referee_away_since=clock.to_datetime(change.now))
        for seat in change.everyone:
            if seat.connection == connection:
                change.update_seat(seat, connection="", away_since=clock.to_datetime(change.now))
                _tell_game(change, seat)


def depart_surely(code: str, connection: str) -> None:
    """For a closing socket, which cannot wait for the database to come back."""
    try:
        depart(code, connection)
    except OperationalError:
        _departing.append((code, connection))


def finish_departures() -> None:
    for _departure in range(len(_departing)):
        depart_surely(*_departing.popleft())


def free_seats_of(process: str) -> None:
    """A process that was killed could not say goodbye for its sockets."""
    held = Seat.objects.exclude(connection="").filter(connection__startswith=f"{process}:")
    refereed = Room.objects.exclude(referee_connection="").filter(referee_connection__startswith=f"{process}:")
    places = [*held.values_list("room__code", "connection"), *refereed.values_list("code", "referee_connection")]
    for code, connection in places:
        try:
            depart(code, connection)
        except Exception:
            logger.exception("A seat of room %s could not be freed", code)
    Pulse.objects.filter(process=process).delete()


def record_lag(connection: str, lag_ms: int) -> None:
    Seat.objects.exclude(connection="").filter(connection=connection).update(lag_ms=lag_ms)


def replace_with_bot(code: str, user: User, player: int) -> None:
    with changing(code) as change:
        require_playing(change)
        if user.pk not in (change.room.host_id, change.room.referee_id):
            require_seat(change, user)
        room = change.snapshot()
        if not absence.takes_stand_ins(room):
            raise Forbidden(_("No bot may stand in for a player in this game."))
        seat, seen = change.seat(player), room.seat(player)
        if seat is None or seen is None or seen.present or player == user.pk:
            raise Refused(_("Only a player who has left can be replaced."))
        if not (seat.stand_in or absence.is_past(absence.stand_in_at(room, seen), change.now)):
            raise Refused(_("A bot can stand in once the player has been gone for 15 seconds."), code="too_early")
        change.update_seat(seat, stand_in=True)
        _tell_game(change, seat)


def claim_win(code: str, user: User) -> None:
    with changing(code) as change:
        require_playing(change)
        room, side = change.snapshot(), require_seat(change, user).side
        if not absence.is_past(absence.claim_at(room, side), change.now):
            raise Refused(_("You can claim the win once the other side has been gone for a minute."))
        change.update(claimed=True)
        for rival in room.rivals_of(side):
            if change.room.status == Room.Status.PLAYING:
                change.apply(kinds.FORFEIT, payload={"side": rival})


def _tell_game(change: Change, seat: Seat) -> None:
    if change.room.status == Room.Status.PLAYING and not seat.benched:
        change.apply(kinds.SEATS)
