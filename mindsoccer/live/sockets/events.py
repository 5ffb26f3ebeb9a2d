"""The JSON socket: a room's numbered events, for programs. docs/api.md describes it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Invalid, Refused, Unauthenticated
from mindsoccer.live.events import Logged, events_of
from mindsoccer.live.kinds import kind_of
from mindsoccer.live.sockets.base import RoomSocket


class EventSocket(RoomSocket):
    seq = 0

    async def opened(self) -> None:
        if self.user is None:
            raise Unauthenticated(_("Send a valid bearer token or session cookie."))
        since = self.handshake.query.get("since") or "0"
        if not (since.isascii() and since.isdigit() and len(since) < 10):
            raise Invalid(_("`since` must be the `seq` of an event."))
        self.seq = int(since)
        await super().opened()

    async def show(self, events: list[Logged]) -> None:
        room, after = self.room, min(self.seq, self.room.last_seq)
        if after == room.last_seq:
            self.seq = after
            return

        def frames() -> list[dict[str, Any]]:
            complete = len(events) == room.last_seq - after and events[0].seq == after + 1
            return [
                {"type": event.type, "seq": event.seq, "payload": kind_of(room.kind).present(event.payload, room)}
                for event in (events if complete else events_of(room.id, after=after))
                if event.seq <= room.last_seq and event.reaches(self.player)
            ]

        for frame in await self.run(frames):
            await self.send_json(frame)
        self.seq = room.last_seq

    async def each_second(self) -> None:
        room = self.room
        deadline = kind_of(room.kind).countdown(room.state) if room.state and not room.is_over else None
        if deadline and (left := deadline - clock.now_ms()) > 0 and not self.showing.locked():
            await self.send_passing("TIMER_TICK", {"remainingMs": left})

    async def send_ping(self, token: str) -> None:
        await self.send_passing("PING", {"id": token, "now": clock.now_ms()})

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send_passing("ERROR", {"code": refusal.code, "message": message})

    async def send_passing(self, type_: str, payload: dict[str, Any]) -> None:
        """A frame that is not stored repeats the last number, so that any frame's `seq` is safe to resume from."""
        await self.send_json({"type": type_, "seq": self.seq, "payload": payload})
