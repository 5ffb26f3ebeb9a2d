"""The floor. It runs in the server, sends copies of a real game's frames, and judges, draws and stores nothing."""

import asyncio
import itertools
import json
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.tribune.sockets.stand import PING_GAPS_SECONDS

PING = json.dumps({"type": "PING", "id": "00000000", "now": 1_800_000_000_000})


class Bare(AsyncWebsocketConsumer):
    """It writes straight to each socket, which costs less than a group would."""

    # By name: ask, receipt and result.
    frames: ClassVar[dict[str, str]] = {}
    phones: ClassVar[set["Bare"]] = set()
    awaited: ClassVar[set["Bare"]] = set()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """As on our own sockets, without Channels' look at the database's connections, which would raise the floor."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        if self.scope["url_route"]["kwargs"]["role"] == "phone":
            self.phones.add(self)
        self.pinging = asyncio.create_task(self._ping())

    async def disconnect(self, code: int) -> None:
        self.phones.discard(self)
        self.pinging.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        match json.loads(text_data or "")["type"]:
            case "ACTION_SUBMIT":
                self.awaited.update(self.phones)
                await self._tell_all("ask")
            case "ANSWER_SUBMIT":
                self.awaited.remove(self)
                is_last = not self.awaited
                await self.send(self.frames["receipt"])
                if is_last:
                    await self._tell_all("result")

    async def _tell_all(self, name: str) -> None:
        for phone in list(self.phones):
            await phone.send(self.frames[name])

    async def _ping(self) -> None:
        for gap in itertools.chain(PING_GAPS_SECONDS, itertools.repeat(PING_GAPS_SECONDS[-1])):
            await self.send(PING)
            await asyncio.sleep(gap)
