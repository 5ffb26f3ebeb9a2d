"""The JSON socket: a room's numbered events, for programs. docs/api.md describes it."""

import json
from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Invalid, Refused, Unauthenticated
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.rooms.events import StoredEvent, events_of
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.live.sockets.audience import RoomVersion
from mindsoccer.live.sockets.base import RoomSocket

_encode = json.JSONEncoder(ensure_ascii=False).encode

MAX_SINCE_DIGITS = 9


class EventSocket(RoomSocket):
    since = 0

    @property
    def seq(self) -> int:
        """The last event that the client has."""
        return self.room.last_seq if self.room else self.since

    async def opened(self) -> None:
        if self.user is None:
            raise Unauthenticated(_("Send a valid bearer token or session cookie."))
        since = self.handshake.query.get("since") or "0"
        if not (since.isascii() and since.isdigit() and len(since) <= MAX_SINCE_DIGITS):
            raise Invalid(_("`since` must be the `seq` of an event."))
        self.since = int(since)
        await super().opened()

    def draw(self, edition: RoomVersion) -> None:
        if self.language not in edition.frames:
            edition.frames[self.language] = _frames(edition.events, edition.room)

    def is_drawn(self, edition: RoomVersion) -> bool:
        return self.language in edition.frames and self._follows_on(edition)

    def _follows_on(self, edition: RoomVersion) -> bool:
        """Whether the pushes brought every event that the client lacks."""
        return sum(event.seq > self.seq for event in edition.events) >= edition.room.last_seq - self.seq

    def compose(self, edition: RoomVersion) -> list[str]:
        room, after, player = edition.room, self.seq, self.player
        if self._follows_on(edition):
            self.draw(edition)
            frames = edition.frames[self.language]
        else:
            frames = _frames(events_of(room.id, after=after), room)
        return [frame for event, frame in frames if after < event.seq <= room.last_seq and event.reaches(player)]

    async def each_second(self) -> None:
        room = self.room
        deadline = (
            presentation_of(room.kind).countdown(room.state) if room and room.state and not room.is_over else None
        )
        if deadline and (left := deadline - clock.now_ms()) > 0:
            await self.send_passing("TIMER_TICK", {"remainingMs": left})

    async def send_ping(self, token: str) -> None:
        await self.send_passing("PING", {"id": token, "now": clock.now_ms()})

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send_passing("ERROR", {"code": refusal.code, "message": message})

    async def send_passing(self, type_: str, payload: dict[str, Any]) -> None:
        """A frame that is not stored repeats the last number, so that any frame's `seq` is safe to resume from."""
        await self.send(_frame(type_, self.seq, payload))


def _frames(events: list[StoredEvent], room: Snapshot) -> list[tuple[StoredEvent, str]]:
    present = presentation_of(room.kind).present
    return [(event, _frame(event.type, event.seq, present(event.payload, room))) for event in events]


def _frame(type_: str, seq: int, payload: dict[str, Any]) -> str:
    return _encode({"type": type_, "seq": seq, "payload": payload})
