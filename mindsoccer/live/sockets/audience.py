"""The sockets that follow a room with seats. They share one rendering for each view."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.utils import translation

from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import snapshots
from mindsoccer.live.rooms.changes import group_of
from mindsoccer.live.rooms.events import StoredEvent
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.live.sockets.gatherings import Gathering, SentMove
from mindsoccer.realtime import arrivals
from mindsoccer.realtime.loop import in_database, is_database_job, on_loop

logger = logging.getLogger(__name__)

RESYNC_EVERY_SECONDS = 5


@dataclass
class RoomVersion:
    """One version of a room, with what has been made of it so far."""

    room: Snapshot
    # The latest events, as far as pushes brought them.
    events: list[StoredEvent]
    renderings: dict[object, Mapping[str, str]] = field(default_factory=dict)
    # By language, the JSON socket's frame for each of `events`.
    frames: dict[str, list[tuple[StoredEvent, str]]] = field(default_factory=dict)
    shown: bool = False


class Follower(Protocol):
    language: str
    greeted: asyncio.Event

    @property
    def player(self) -> int | None: ...

    def lacks(self, room: Snapshot) -> bool: ...

    async def enter(self) -> Snapshot:
        """Takes its seat, if it has one, and gives the room as it then is."""

    async def take_free_seat(self, room: Snapshot) -> bool: ...

    def draw(self, edition: RoomVersion) -> None:
        """Leaves in the edition all that `compose` needs the database for. Runs in a database thread."""

    def is_drawn(self, edition: RoomVersion) -> bool: ...

    def compose(self, edition: RoomVersion) -> list[str]:
        """The frames that bring the client up to this edition. Unless it is drawn, runs in a database thread."""

    async def deliver(self, room: Snapshot, frames: list[str]) -> None: ...

    async def beat(self) -> None: ...

    async def play_from_seat(self, move: SentMove) -> None: ...

    async def fail(self) -> None: ...


class Audience(Gathering[Follower]):
    edition: RoomVersion | None = None

    def __init__(self, code: str, channel: str) -> None:
        super().__init__(code, channel)
        self.followers: set[Follower] = set()

    async def serve(self, follower: Follower) -> None:
        await self.admit(follower)
        await follower.greeted.wait()
        await follower.beat()

    def dismiss(self, follower: Follower) -> None:
        self.followers.discard(follower)

    async def play(self, follower: Follower, move: SentMove) -> None:
        await follower.play_from_seat(move)

    async def admit(self, follower: Follower) -> None:
        self._learn(RoomVersion(await follower.enter(), []))
        self.followers.add(follower)
        self.news.set()

    async def refresh(self) -> None:
        self._learn(RoomVersion(await in_database(lambda: snapshots.snapshot(self.code)), []))

    def _is_news(self, room: Snapshot) -> bool:
        """Across processes, pushes can arrive out of order."""
        return self.edition is None or room.version > self.edition.room.version

    def _learn(self, edition: RoomVersion) -> None:
        if self._is_news(edition.room):
            known = self.edition
            unshown = known.events if known and not known.shown else []
            self.edition = RoomVersion(edition.room, [*unshown, *edition.events]) if unshown else edition
            self.news.set()

    def hear(self, message: dict[str, Any]) -> None:
        if self._is_news(room := Snapshot.received(message["room"])):
            self._learn(RoomVersion(room, [StoredEvent(*event) for event in message["events"]]))

    def draw_ahead(self, edition: RoomVersion) -> None:
        """In the database thread that made this version."""
        for follower in list(self.followers):
            if edition.room.seat(follower.player):
                is_active = follower.language == translation.get_language()
                with contextlib.nullcontext() if is_active else translation.override(follower.language):
                    follower.draw(edition)
        on_loop(partial(self._learn, edition))

    async def catch_up(self, version: int) -> None:
        if self.edition and self.edition.room.version < version:
            await self.refresh()

    async def show(self) -> None:
        assert self.edition is not None
        edition = self.edition
        edition.shown = True
        # Players first, so that spectators do not delay them.
        batches: dict[tuple[bool, str], list[Follower]] = {}
        for follower in self.followers:
            if follower.lacks(edition.room):
                watches = edition.room.viewer(follower.player).id is None
                batches.setdefault((watches, follower.language), []).append(follower)
        for (_watches, language), batch in sorted(batches.items()):
            await self._show(edition, batch, language)

    async def _show(self, edition: RoomVersion, batch: Sequence[Follower], language: str) -> None:
        try:
            if any([await follower.take_free_seat(edition.room) for follower in batch]):
                await self.refresh()
                return
            if all(follower.is_drawn(edition) for follower in batch):
                drafts = [follower.compose(edition) for follower in batch]
            else:
                # In a lobby too, since the game's start would wait behind it.
                urgent = bool(edition.room.viewer(batch[0].player).id)
                drafts = await in_database(lambda: [each.compose(edition) for each in batch], language, urgent=urgent)
            for follower, frames in zip(batch, drafts, strict=True):
                await follower.deliver(edition.room, frames)
        except Exception:
            logger.exception("Room %s could not be shown, so its sockets are closed", self.code)
            for follower in batch:
                await follower.fail()


_audiences: dict[str, Gathering[Any]] = {}
_opening = asyncio.Lock()


def draw_ahead(room: Snapshot, events: list[StoredEvent], **signal: Any) -> None:
    """The job that plays a move draws it for this process's players too, or their push would queue a second time.

    Not if the room has other moves waiting, since they can all be drawn as one.
    """
    audience, is_last = _audiences.get(room.code), arrivals.count(room.code) <= 1
    if isinstance(audience, Audience) and room.status == Room.Status.PLAYING and is_database_job() and is_last:
        audience.draw_ahead(RoomVersion(room, events))


@contextlib.asynccontextmanager
async def attending(code: str, follower: Follower, kind: str = "") -> AsyncIterator[Gathering[Any]]:
    """Listening comes before reading, or a change between the two would be missed: call `serve` inside."""
    layer = get_channel_layer()
    async with _opening:
        if code not in _audiences:
            gather = crowd.gathering if kind and (crowd := crowd_of(kind)) else Audience
            _audiences[code] = gather(code, await layer.new_channel())
    audience = _audiences[code]
    audience.size += 1
    try:
        # Each time, because membership of a group expires after a day.
        await layer.group_add(group_of(code), audience.channel)
        yield audience
    finally:
        audience.dismiss(follower)
        audience.size -= 1
        if not audience.size:
            del _audiences[code]
            audience.close()
            await layer.group_discard(group_of(code), audience.channel)


async def resynchronise() -> None:
    """Pushes can be lost. One query compares every followed room with the database."""
    while True:
        await asyncio.sleep(RESYNC_EVERY_SECONDS)
        try:
            await catch_up()
        except Exception:
            logger.exception("Rooms could not be compared with the database")


async def catch_up() -> None:
    versions = Room.objects.filter(code__in=list(_audiences)).values_list("code", "version")
    for code, version in await in_database(lambda: list(versions)):
        if audience := _audiences.get(code):
            await audience.catch_up(version)
