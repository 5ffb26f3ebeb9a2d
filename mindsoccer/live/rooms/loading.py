"""A room and all its seats, benches included, in one statement."""

from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound
from mindsoccer.hosting.prepared import Packed, Prepared
from mindsoccer.live.models import CODE_LENGTH, Room, Seat

# All that a room asks of its players.
_READ = {"id", "name", "country", "language", "is_guest", "bot_level", "is_active", "deleted_at"}


def _seats(room: Any) -> QuerySet[Seat]:
    unread = (f"user__{field.name}" for field in User._meta.fields if field.name not in _READ)
    return Seat.objects.filter(room=room).select_related("user").defer(*unread)


def _with_seats(code: str) -> QuerySet[Room]:
    version = Subquery(Room.objects.filter(pk=OuterRef("pk")).values("version"))
    return Room.objects.filter(code=code).annotate(packed_seats=_packed.annotation(), version_of_seats=version)


seats_in = Prepared(_seats)
_packed = Packed(lambda: _seats(OuterRef("pk")))
_room = Prepared(_with_seats)
_locked_room = Prepared(lambda code: _with_seats(code).select_for_update(no_key=True))
_idle_lobby = Prepared(lambda code: _with_seats(code).filter(status=Room.Status.LOBBY, wake_at=None, key=None))


def load(code: str, *, lock: bool = False) -> tuple[Room, list[Seat]]:
    return _seated(one(_locked_room if lock else _room, code))


def lock_and_count(code: str, now: datetime) -> tuple[Room, list[Seat]] | None:
    """Locks an open lobby with no deadline by storing its next version, which is all that a change of seats writes.

    The room comes back with the version that it had. Any other room gives None, and so does SQLite before 3.35.
    """
    if connection.features.can_return_columns_from_insert:
        for room in _idle_lobby.counting("version", _tidied(code), changed_at=now):
            room.version -= 1
            return _seated(room)
    return None


def by_bench(everyone: list[Seat]) -> tuple[list[Seat], list[Seat]]:
    """Those who play, then the substitutes."""
    return [seat for seat in everyone if not seat.benched], [seat for seat in everyone if seat.benched]


def one(query: Prepared[Room], code: str) -> Room:
    for room in query(code) if len(code := _tidied(code)) == CODE_LENGTH else ():
        return room
    raise NotFound(_("No game has this code. Check its six characters."), field="code")


def _tidied(code: str) -> str:
    return "".join(filter(str.isalnum, code.upper()))


def _seated(room: Any) -> tuple[Room, list[Seat]]:
    # After a wait for the lock, PostgreSQL gives the newest room, but the seats from before the wait.
    if room.version_of_seats < room.version:
        return room, seats_in(room.pk)
    return room, sorted(_packed.objects(room.packed_seats), key=lambda seat: (seat.rank, seat.pk))
