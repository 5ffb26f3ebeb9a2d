"""The JSON socket: a room's numbered events, for programs. docs/api.md describes it."""

import json
from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Invalid, Refused, Unauthenticated
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.rooms.events import events_of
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

    def compose(self, edition: RoomVersion) -> list[str]:
        room, after = edition.room, self.seq
        events = [event for event in edition.events if event.seq > after]
        if len(events) < room.last_seq - after:
            events = events_of(room.id, after=after)
        present = presentation_of(room.kind).present
        return [
            _frame(event.type, event.seq, present(event.payload, room))
            for event in events
            if event.seq <= room.last_seq and event.reaches(self.player)
        ]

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


def _frame(type_: str, seq: int, payload: dict[str, Any]) -> str:
    return _encode({"type": type_, "seq": seq, "payload": payload})
