"""A room's two conversations, both keyed by its code. A game adds a line with `chat.post_line(ROOM.key(code), …)`."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound
from mindsoccer.live.kinds import presentation_of, rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import snapshots
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.social.conversations import chat

_shown: ContextVar[Snapshot | None] = ContextVar("shown_room", default=None)


@contextmanager
def on_page_of(room: Snapshot) -> Iterator[None]:
    """Inside, this room's chats do not read it again."""
    token = _shown.set(room)
    try:
        yield
    finally:
        _shown.reset(token)


def people_in(room: Snapshot) -> set[int]:
    seated = {seat.id for seat in (*room.seats, *room.bench) if not seat.bot_level}
    managers = (person for squad in room.squads for person in (squad.captain, squad.coach))
    return seated | {person for person in (room.host, room.referee, *managers) if person}


def team_mates(room: Snapshot, side: str) -> set[int]:
    return {seat.id for seat in room.team(side) if not seat.bot_level}


def may_confer(room: Snapshot, side: str) -> bool:
    return room.status != Room.Status.PLAYING or rules_of(room.kind).may_confer(room.state, side)


class RoomChat(chat.Policy):
    """Between the players, their benches and coaches, the host and the referee. Spectators have no part in it."""

    slug = "room"

    def access(self, subject: str, user: User) -> chat.Access | None:
        room = _find(subject)
        if room is None or user.pk not in people_in(room):
            return None
        if presentation_of(room.kind).chats_in_play:
            return chat.Access()
        if len(people_in(room)) == 1:
            return None
        return chat.Access(_("This chat reopens when the game ends.") if room.status == Room.Status.PLAYING else "")

    def members(self, subject: str, circle: str) -> Collection[int]:
        return people_in(snapshots.snapshot(subject))

    def page(self, subject: str, reader_id: int) -> str:
        """Only a game that lasts days has players who are away for long."""
        lasts_days = rules_of(snapshots.find_room(subject).kind).lasts_days
        return reverse("live:room", args=[subject]) if lasts_days else ""


class TeamChat(chat.Policy):
    """Someone who changes sides leaves their old team's messages behind, and never gets the new team's earlier ones."""

    slug = "team"

    def access(self, subject: str, user: User) -> chat.Access | None:
        room = _find(subject)
        seat = room.seat(user.pk) if room else None
        if room is None or seat is None or len(team_mates(room, seat.side)) < 2:
            return None
        closed = "" if may_confer(room, seat.side) else _("No conferring just now: the rules forbid help.")
        return chat.Access(closed, circle=seat.side)

    def members(self, subject: str, circle: str) -> Collection[int]:
        return team_mates(snapshots.snapshot(subject), circle)


def _find(code: str) -> Snapshot | None:
    if (shown := _shown.get()) and shown.code == code:
        return shown
    try:
        room = snapshots.snapshot(code)
    except NotFound:
        return None
    # Codes are forgiving about case and hyphens, but a conversation has one key.
    return room if room.code == code else None


ROOM = RoomChat()
TEAM = TeamChat()
