"""Players on either socket, reduced to what a measurement needs."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from bench.live.site import Seating, Site

TURN = re.compile(r'id="turn"[^>]* data-prompt="(\d+)" data-kind="(\w+)"')
PATIENCE_SECONDS = 30
SOCKETS = {"page": "page socket", "events": "JSON socket"}


@dataclass
class Log:
    moves: int = 0
    refused: int = 0
    lost_events: int = 0
    latencies_ms: list[float] = field(default_factory=list)
    push_bytes: list[int] = field(default_factory=list)


class Client:
    """`prompts` yields the id and kind of each prompt for this side."""

    def __init__(self, connection: ClientConnection, code: str, side: str, log: Log) -> None:
        self.connection, self.code, self.side, self.log = connection, code, side, log
        self.prompts: asyncio.Queue[tuple[int, str]] = asyncio.Queue()
        self.shown: set[int] = set()
        self.seq = 0
        self.greeted = asyncio.Event()
        self.news: asyncio.Future[float] | None = None
        self.reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, site: Site, socket: str, code: str, token: str, side: str, log: Log) -> "Client":
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = site.socket_url(f"games/{code}/{socket}")
        return cls(await connect(url, additional_headers=headers, proxy=None, open_timeout=60), code, side, log)

    async def close(self) -> None:
        self.reader.cancel()
        await self.connection.close()

    async def next_prompt(self) -> tuple[int, str]:
        return await asyncio.wait_for(self.prompts.get(), PATIENCE_SECONDS)

    async def wait_for(self, kind: str) -> int:
        while (prompt := await self.next_prompt())[1] != kind:
            pass
        return prompt[0]

    async def move(self, prompt: int, kind: str, *watchers: "Client") -> None:
        """Times the move until each watcher's screen changes."""
        type_, payload = {
            "buzz": ("PLAYER_BUZZ", {}),
            "ask": ("ANSWER_SUBMIT", {"answer": "je ne sais pas"}),
            "pause": ("ACTION_SUBMIT", {"action": "continue"}),
        }[kind]
        arrivals = [asyncio.get_running_loop().create_future() for _ in watchers]
        for watcher, news in zip(watchers, arrivals, strict=True):
            watcher.news = news
        sent_at = time.perf_counter()
        await self.connection.send(json.dumps({"type": type_, "promptId": prompt, "payload": payload}))
        self.log.moves += 1
        for news in arrivals:
            self.log.latencies_ms.append(1000 * (await asyncio.wait_for(news, PATIENCE_SECONDS) - sent_at))

    async def _read(self) -> None:
        async for message in self.connection:
            self.greeted.set()
            text = str(message)
            frame: dict[str, Any] = json.loads(text) if text.startswith("{") else {"type": "PUSH"}
            payload = frame.get("payload", frame)
            if frame["type"] == "PING":
                await self.connection.send(json.dumps({"type": "PONG", "payload": {"id": payload["id"]}}))
            elif frame["type"] == "ERROR":
                self.log.refused += 1
            elif frame["type"] == "PUSH":
                self.log.push_bytes.append(len(text.encode()))
                if turn := TURN.search(text):
                    self._prompted(int(turn[1]), turn[2])
                if "part-controls" in text:
                    self._changed()
            elif frame["type"] != "TIMER_TICK":
                self.log.lost_events += frame["seq"] - self.seq - 1
                self.seq = frame["seq"]
                if frame["type"] == "PAUSE" or (frame["type"] == "PROMPT" and payload["side"] in ("", self.side)):
                    self._prompted(payload["promptId"], payload.get("kind", "pause"))
                if frame["type"] in ("PAUSE", "PROMPT"):
                    self._changed()

    def _prompted(self, prompt: int, kind: str) -> None:
        if prompt not in self.shown:
            self.shown.add(prompt)
            self.prompts.put_nowait((prompt, kind))

    def _changed(self) -> None:
        if self.news and not self.news.done():
            self.news.set_result(time.perf_counter())


async def seat(site: Site, socket: str, room: Seating, log: Log) -> list[Client]:
    code, tokens = room
    return [await Client.open(site, socket, code, token, "AB"[n % 2], log) for n, token in enumerate(tokens)]


async def close_all(site: Site, clients: list[Client]) -> None:
    site.end_all_games()
    await asyncio.gather(*(client.close() for client in clients))
    site.wait_until_idle()
