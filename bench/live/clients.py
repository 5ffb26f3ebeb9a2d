"""Players on either socket, reduced to what a measurement needs."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from bench.live.site import Seating, Site

TURN = re.compile(r'id="turn"[^>]* data-prompt="(\d+)" data-kind="(\w+)"')
PATIENCE_SECONDS = 30


@dataclass
class Log:
    moves: int = 0
    refused: int = 0
    lost_events: int = 0
    latencies_ms: list[float] = field(default_factory=list)
    push_bytes: list[int] = field(default_factory=list)


class Client:
    """`prompts` yields the id and kind of each prompt for this side."""

    def __init__(self, connection: ClientConnection, side: str, log: Log) -> None:
        self.connection, self.side, self.log = connection, side, log
        self.prompts: asyncio.Queue[tuple[int, str]] = asyncio.Queue()
        self.last_prompt = self.seq = 0
        self.news: asyncio.Future[float] | None = None
        self.reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, site: Site, socket: str, code: str, token: str, side: str, log: Log) -> "Client":
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = site.socket_url(f"games/{code}/{socket}")
        return cls(await connect(url, additional_headers=headers, proxy=None, open_timeout=60), side, log)

    async def close(self) -> None:
        self.reader.cancel()
        await self.connection.close()

    async def next_prompt(self) -> tuple[int, str]:
        return await asyncio.wait_for(self.prompts.get(), PATIENCE_SECONDS)

    async def move(self, prompt: int, kind: str, watcher: "Client | None" = None) -> None:
        """Times the move until the watcher's screen changes."""
        type_, payload = {
            "buzz": ("PLAYER_BUZZ", {}),
            "ask": ("ANSWER_SUBMIT", {"answer": "je ne sais pas"}),
            "pause": ("ACTION_SUBMIT", {"action": "continue"}),
        }[kind]
        news = asyncio.get_running_loop().create_future()
        if watcher:
            watcher.news = news
        sent_at = time.perf_counter()
        await self.connection.send(json.dumps({"type": type_, "promptId": prompt, "payload": payload}))
        self.log.moves += 1
        if watcher:
            self.log.latencies_ms.append(1000 * (await asyncio.wait_for(news, PATIENCE_SECONDS) - sent_at))

    async def _read(self) -> None:
        async for message in self.connection:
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
        if prompt > self.last_prompt:
            self.last_prompt = prompt
            self.prompts.put_nowait((prompt, kind))

    def _changed(self) -> None:
        if self.news and not self.news.done():
            self.news.set_result(time.perf_counter())


async def seat(site: Site, socket: str, room: Seating, log: Log) -> list[Client]:
    code, tokens = room
    return [await Client.open(site, socket, code, token, "AB"[n % 2], log) for n, token in enumerate(tokens)]


async def race_through_duel(pair: list[Client], questions: int) -> None:
    """Each question is five moves: two taps past the wait, a buzz, and two misses."""
    first, second = pair
    for _ in range(questions):
        for client, kind in ((first, "pause"), (second, "pause"), (first, "buzz"), (first, "ask"), (second, "ask")):
            while (prompt := await client.next_prompt())[1] != kind:
                pass
            await client.move(*prompt)


async def play_at_human_pace(client: Client, rival: Client, rng: Random) -> None:
    """Side A buzzes and misses, side B misses too, and the waits run out. It plays until it is cancelled."""
    while True:
        prompt, kind = await client.prompts.get()
        if kind == "ask" or (kind == "buzz" and client.side == "A"):
            await asyncio.sleep(rng.uniform(1.5, 7 if kind == "buzz" else 4))
            await client.move(prompt, kind, rival)
