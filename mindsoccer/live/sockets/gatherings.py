"""The sockets that follow one room in this process share one subscription."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from channels.layers import get_channel_layer

from mindsoccer.accounts.models import User
from mindsoccer.live.rooms import deadlines
from mindsoccer.live.runtime import heartbeat, timers

F = TypeVar("F")


class SentMove(NamedTuple):
    user: User
    type: str
    payload: dict[str, Any]
    prompt_id: int | None
    # When it reached the socket.
    at: int
    # Only pages name their moves.
    id: str


class Gathering(ABC, Generic[F]):
    """It exists while it has a follower. `Audience` is the one for rooms with seats."""

    def __init__(self, code: str, channel: str) -> None:
        self.code, self.channel = code, channel
        # Counts those who are still arriving, too.
        self.size = 0
        self.news = asyncio.Event()
        self.tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_showing())]

    @abstractmethod
    async def serve(self, follower: F) -> None:
        """Has the follower greeted, then keeps its line alive, until it is cancelled."""

    @abstractmethod
    def dismiss(self, follower: F) -> None: ...

    @abstractmethod
    async def play(self, follower: F, move: SentMove) -> None: ...

    @abstractmethod
    def hear(self, message: dict[str, Any]) -> None:
        """Takes a message sent to the room's group, and sets `news` if there is something to show."""

    @abstractmethod
    async def show(self) -> None:
        """Brings the followers up to date. It must not raise."""

    @abstractmethod
    async def catch_up(self, version: int) -> None:
        """Called every few seconds with the room's stored version, since pushes can be lost."""

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        while True:
            message = await layer.receive(self.channel)
            if message["type"] != deadlines.DUE:
                self.hear(message)
            elif heartbeat.PROCESS in message["processes"]:
                timers.try_again(self.code, message["at"])

    async def _keep_showing(self) -> None:
        """Under load, news that comes faster than it can be shown is shown as one."""
        while True:
            await self.news.wait()
            self.news.clear()
            await self.show()
