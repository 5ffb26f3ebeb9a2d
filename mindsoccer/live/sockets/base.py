"""What a room's two sockets share: the seat, the heartbeat, and moves."""

import asyncio
import itertools
import json
import logging
from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Invalid
from mindsoccer.live import play, presence, pulse, snapshots
from mindsoccer.live.changes import group_of
from mindsoccer.live.events import Logged
from mindsoccer.live.models import Room
from mindsoccer.live.snapshots import Snapshot
from mindsoccer.live.sockets.lag import LagMeter
from mindsoccer.realtime.socket import Socket

logger = logging.getLogger(__name__)

PING_EVERY_SECONDS = 2
PING_GIVEN_UP_AFTER_MS = 10_000
RESYNC_EVERY_SECONDS = 5
LAG_WORTH_SAVING_MS = 5

_numbers = itertools.count()


class RoomSocket(Socket):
    room: Snapshot
    heartbeat: asyncio.Task[None] | None = None
    took_seat = False
    saved_lag = 0

    async def show(self, events: list[Logged]) -> None:
        """`self.room` is newer than what the client has. `events` are those of its last change, if known."""
        raise NotImplementedError

    async def send_ping(self, token: str) -> None:
        raise NotImplementedError

    async def each_second(self) -> None:
        pass

    @property
    def player(self) -> int | None:
        """Whose seat this connection may take."""
        return self.user.pk if self.user else None

    async def opened(self) -> None:
        self.connection = f"{pulse.PROCESS}:{next(_numbers)}"
        self.lag = LagMeter()
        self.showing = asyncio.Lock()
        code = await self.run(lambda: snapshots.find_room(self.scope["url_route"]["kwargs"]["code"]).code)
        # Listening comes before reading, or a change between the two would be missed.
        await self.join_group(group_of(code))
        self.room = await self.run(lambda: snapshots.snapshot(code))
        await self.take_seat(from_older=True)
        await self.show([])
        self.heartbeat = asyncio.create_task(self.beat())
        await self.send_ping(self.lag.ping(clock.now_ms()))

    async def disconnect(self, code: int) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()
        if self.took_seat:
            await self.run(lambda: presence.depart_surely(self.room.code, self.connection))

    async def room_changed(self, message: dict[str, Any]) -> None:
        await self.advance(Snapshot.received(message["room"]), [Logged(*event) for event in message["events"]])

    async def advance(self, room: Snapshot, events: list[Logged]) -> None:
        async with self.showing:
            # Across processes, pushes can arrive out of order.
            if room.version > self.room.version and not self.closing:
                self.room = room
                await self.take_seat(from_older=False)
                await self.show(events)

    async def take_seat(self, *, from_older: bool) -> None:
        """Also picks up a seat that a newer window has left, or that was taken after connecting."""
        seat, code = self.room.seat(self.player), self.room.code
        if seat and not self.room.is_over and (from_older or not seat.connection):
            self.took_seat, self.saved_lag = True, 0

            def arrive() -> Snapshot:
                presence.arrive(code, seat.id, self.connection)
                return snapshots.snapshot(code)

            self.room = await self.run(arrive)

    async def beat(self) -> None:
        for second in itertools.count(1):
            await asyncio.sleep(1)
            try:
                await self.each_second()
                now = clock.now_ms()
                overdue = now - self.lag.sent_at > PING_GIVEN_UP_AFTER_MS
                if second % PING_EVERY_SECONDS == 0 and (overdue or not self.lag.awaited):
                    await self.send_ping(self.lag.ping(now))
                if second % RESYNC_EVERY_SECONDS == 0 and (newer := await self.run(self.newer_snapshot)):
                    await self.advance(newer, [])
            except Exception:
                logger.exception("A socket of room %s missed a heartbeat", self.room.code)

    def newer_snapshot(self) -> Snapshot | None:
        """Pushes can be lost."""
        missed = Room.objects.filter(pk=self.room.id, version__gt=self.room.version).exists()
        return snapshots.snapshot(self.room.code) if missed else None

    async def frame_received(self, frame: dict[str, Any], arrived_at: int) -> None:
        type_, prompt_id, payload = frame.get("type"), frame.get("promptId"), frame.get("payload")
        payload = {} if payload is None else payload
        if not isinstance(type_, str) or not isinstance(payload, dict):
            raise Invalid(_("A message needs a `type`, and its `payload` must be an object."), code="malformed")
        if type_ == "PONG":
            await self.measure(payload.get("id"), arrived_at)
            return
        if isinstance(prompt_id, str) and prompt_id.isascii() and prompt_id.isdigit():
            prompt_id = int(prompt_id)
        if prompt_id is not None and type(prompt_id) is not int:
            raise Invalid(_("`promptId` must be the number that the prompt gave."), code="malformed")
        if self.user is None or self.player is None:
            raise Forbidden(_("You have no seat in this game."), code="not_seated")
        user, code, connection = self.user, self.room.code, self.connection
        await self.run(
            lambda: play.move(code, user, type_, payload, prompt_id=prompt_id, at=arrived_at, connection=connection)
        )

    async def measure(self, token: object, arrived_at: int) -> None:
        self.lag.pong(token, arrived_at)
        lag = self.lag.round_trip
        if self.took_seat and not self.room.is_over and abs(lag - self.saved_lag) >= LAG_WORTH_SAVING_MS:
            self.saved_lag = lag
            await self.run(lambda: presence.record_lag(self.connection, lag))

    async def send_json(self, frame: dict[str, Any]) -> None:
        await self.send(json.dumps(frame, ensure_ascii=False))
