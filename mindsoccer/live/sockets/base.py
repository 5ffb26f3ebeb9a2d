"""What a room's two sockets share: the seat, the heartbeat, and moves."""

import asyncio
import itertools
import logging
import math
import time
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Invalid
from mindsoccer.live.rooms import deadlines, moves, presence, seals, snapshots
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.live.runtime import heartbeat
from mindsoccer.live.sockets.audience import RoomVersion, attending
from mindsoccer.live.sockets.gatherings import Gathering, SentMove
from mindsoccer.live.sockets.lag import LagMeter
from mindsoccer.monitoring import instruments
from mindsoccer.realtime.seconds import every_second
from mindsoccer.realtime.socket import Socket

logger = logging.getLogger(__name__)

PING_EVERY_SECONDS = 2
# Three round trips give a fair median. The other pings can wait, for as long as frames show that the line is alive.
PINGS_AT_FIRST = 3
MEASURED_PING_EVERY_SECONDS = 5
SETTLED_PING_EVERY_SECONDS = 15
PING_GIVEN_UP_AFTER_MS = 10_000

_numbers = itertools.count()


class RoomSocket(Socket):
    # The version that the client has.
    room: Snapshot | None = None
    attendance: asyncio.Task[None] | None = None
    gathering: Gathering[Any]
    took_seat = False
    longest_silence: float = PING_EVERY_SECONDS
    pinged_at = -math.inf
    # Of the frame being handled. Only pages name their moves.
    move_id = ""

    def draw(self, edition: RoomVersion) -> None:
        raise NotImplementedError

    def is_drawn(self, edition: RoomVersion) -> bool:
        raise NotImplementedError

    def compose(self, edition: RoomVersion) -> list[str]:
        raise NotImplementedError

    async def send_ping(self, token: str) -> None:
        raise NotImplementedError

    async def entering(self, room: Snapshot) -> None:
        """Before a seat is taken."""

    async def each_second(self) -> None:
        pass

    @property
    def player(self) -> int | None:
        """Whose seat this connection may take."""
        return self.user.pk if self.user else None

    def room_played(self) -> str:
        # Not before the greeting, which may wait on Redis for as long as it hangs.
        return self.code if self.attendance and self.greeted.is_set() and self.player else ""

    async def opened(self) -> None:
        self.connection = f"{heartbeat.PROCESS}:{next(_numbers)}"
        self.lag = LagMeter()
        self.seating = asyncio.Lock()
        self.greeted = asyncio.Event()
        # It has queued once, to be identified. If each step queued again, a player could miss their game's start.
        room = await self.run(lambda: snapshots.snapshot(self.scope["url_route"]["kwargs"]["code"]), urgent=True)
        self.code, self.kind = room.code, room.kind
        await self.require_sight(room)
        await self.entering(room)
        self.has_place = bool(room.place(self.player)) and not room.is_over
        self.attendance = asyncio.create_task(self.attend())
        # The client gets the room before any answer to what it sends.
        await self.greeted.wait()

    async def require_sight(self, room: Snapshot) -> None:
        if room.options.get(seals.SEALED):
            signature = self.handshake.query.get(seals.PASS, "") if self.player is None else ""
            await self.run(lambda: seals.require_sight(room, self.user.pk if self.user else None, signature))

    async def fail(self) -> None:
        if self.attendance:
            self.greeted.set()
        await super().fail()

    async def disconnect(self, code: int) -> None:
        self.closing = True
        if self.attendance:
            self.attendance.cancel()
        if self.took_seat:
            async with self.seating:
                await self.run(lambda: presence.depart_surely(self.code, self.connection))

    async def attend(self) -> None:
        try:
            async with attending(self.code, self, self.kind) as self.gathering:
                await self.gathering.serve(self)
        except Exception:
            logger.exception("A socket of room %s failed, and is closed", self.code)
            await self.fail()

    def lacks(self, room: Snapshot) -> bool:
        return not self.closing and (self.room is None or self.room.version < room.version)

    async def deliver(self, room: Snapshot, frames: list[str]) -> None:
        try:
            # Since it was opened, the referee may have been replaced, or a player taken off the roster.
            if self.room is None or seals.insiders(room) != seals.insiders(self.room):
                await self.require_sight(room)
        except Forbidden as refusal:
            self.greeted.set()
            await self.end(refusal)
            return
        await self.send_all(frames)
        self.room = room
        self.greeted.set()

    async def enter(self) -> Snapshot:
        return await (self.take_seat() if self.has_place else self.run(lambda: snapshots.snapshot(self.code)))

    async def take_free_seat(self, room: Snapshot) -> bool:
        """One that a newer window has left, or that was taken after connecting."""
        seat = room.place(self.player)
        if seat is None or seat.connection or room.is_over or self.closing:
            return False
        await self.take_seat()
        return True

    async def take_seat(self) -> Snapshot:
        self.took_seat, self.lag.saved = True, 0
        return await asyncio.shield(self._arrive())

    async def _arrive(self) -> Snapshot:
        # Or, with several database threads, a departure could overtake this arrival.
        async with self.seating:
            arrive = partial(presence.arrive, self.code, self.player or 0, self.connection)
            return await self.run(arrive, urgent=True)

    async def beat(self) -> None:
        await self.ping_if_due()
        await every_second(self._pass_a_second)

    async def _pass_a_second(self) -> None:
        await self.each_second()
        await self.ping_if_due()

    async def ping_if_due(self) -> None:
        """To the nearest second."""
        every = SETTLED_PING_EVERY_SECONDS if self.lag.is_settled else MEASURED_PING_EVERY_SECONDS
        if len(self.lag.samples) < PINGS_AT_FIRST:
            every = PING_EVERY_SECONDS
        if min(self.pinged_at + every, self.spoke_at + self.longest_silence) <= time.monotonic() + 0.5:
            await self.ping()
            self.pinged_at = self.spoke_at = time.monotonic()

    async def ping(self) -> None:
        now = clock.now_ms()
        if not self.lag.awaited or now - self.lag.sent_at > PING_GIVEN_UP_AFTER_MS:
            await self.send_ping(self.lag.ping(now))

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
        outcome = instruments.MOVES_REFUSED
        try:
            await self.gathering.play(self, SentMove(self.user, type_, payload, prompt_id, arrived_at, self.move_id))
            outcome = instruments.MOVES_PLAYED
        finally:
            outcome.observe(max(0, clock.now_ms() - arrived_at) / 1000)

    async def play_from_seat(self, sent: SentMove) -> None:
        move = partial(moves.move, self.code, sent.user, sent.type, sent.payload, prompt_id=sent.prompt_id, at=sent.at)
        while True:
            try:
                return await self.run(partial(move, connection=self.connection, move_id=sent.id), urgent=True)
            except deadlines.NotYet:
                await asyncio.sleep(deadlines.TRY_AGAIN_MS / 1000)

    async def measure(self, token: object, arrived_at: int) -> None:
        self.lag.pong(token, arrived_at)
        seated = self.took_seat and self.room and not self.room.is_over
        if seated and (lag := self.lag.to_save(arrived_at)) is not None:
            # Urgent, since this socket's next move waits behind it.
            await self.run(lambda: presence.record_lag(self.connection, lag), urgent=True)
