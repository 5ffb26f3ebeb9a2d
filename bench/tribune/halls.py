"""A host and their phones, on the real Tribune or on the bare consumer. The same client plays both."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from bench.live.site import Site

ARRIVING_AT_ONCE = 50
CSRF_FIELD = re.compile(r'name="csrfmiddlewaretoken" value="(\w+)"')
RIVERS = ["Le Niger", "Le Sénégal", "La Volta", "Le Congo"]
TYPED = {"text": "Quel fleuve traverse Niamey ?", "answer": RIVERS[0], "explanation": "Il prend sa source en Guinée."}
TAPPED = {**TYPED, "choices": RIVERS}


class Phone:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        # By name, when each ask, receipt and result came, and the last of each.
        self.arrivals: dict[str, asyncio.Queue[float]] = defaultdict(asyncio.Queue)
        self.frames: dict[str, str] = {}
        self.refused = 0
        self.reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, site: Site, path: str, **headers: str) -> "Phone":
        url, origin = site.socket_url(path), Origin(site.server.url)
        return cls(await connect(url, origin=origin, additional_headers=headers, proxy=None, open_timeout=60))

    async def close(self) -> None:
        self.reader.cancel()
        await self.connection.close()

    async def send(self, type_: str, payload: dict[str, str], **more: Any) -> float:
        sent_at = time.perf_counter()
        await self.connection.send(json.dumps({"type": type_, "payload": payload, **more}))
        return sent_at

    async def _read(self) -> None:
        async for message in self.connection:
            if not (text := str(message)).startswith("{"):
                name = "result" if "data-verdict=" in text else "receipt" if "data-answer=" in text else "ask"
                name = "lobby" if name == "ask" and 'data-phase="ask"' not in text else name
                self.frames[name] = text
                self.arrivals[name].put_nowait(time.perf_counter())
            elif (frame := json.loads(text))["type"] == "PING":
                await self.send("PONG", {"id": frame["id"]})
            else:
                self.refused += 1


@dataclass
class Played:
    """One question."""

    receipts_ms: list[float]
    # From the sending of the last answer, which closes it.
    last_result_ms: float
    cpu_ms_a_player: float


class Hall:
    def __init__(self, site: Site, host: Phone, phones: list[Phone], code: str = "") -> None:
        self.site, self.host, self.phones, self.code = site, host, phones, code
        self.asked, self.rng = 0, Random(1)

    async def play(self, *, over_seconds: float) -> Played:
        """The host brings the next question, and everyone answers it."""
        cpu_before = self.site.cpu_ms()
        await self.host.send("ACTION_SUBMIT", {"action": "next"})
        self.asked += 1
        await self._all_get("ask")
        sent = await asyncio.gather(*(self._answer(phone, self.rng.uniform(0, over_seconds)) for phone in self.phones))
        results, receipts = await self._all_get("result"), await self._all_get("receipt")
        return Played(
            [1000 * (got - sent_at) for got, sent_at in zip(receipts, sent, strict=True)],
            1000 * (max(results) - max(sent)),
            (self.site.cpu_ms() - cpu_before) / len(self.phones),
        )

    async def close(self) -> None:
        await asyncio.gather(*(phone.close() for phone in (self.host, *self.phones)))
        self.site.wait_until_idle()

    async def _answer(self, phone: Phone, after_seconds: float) -> float:
        """One typed answer in ten is a wording of its own, which the judge has not met."""
        await asyncio.sleep(after_seconds)
        text = self.rng.choice(RIVERS)
        if self.asked % 2 == 0 and self.rng.random() < 0.1:
            text += "".join(self.rng.choices("aeinrst", k=3))
        return await phone.send("ANSWER_SUBMIT", {"answer": text}, promptId=self.asked, moveId=f"move{self.asked}")

    async def _all_get(self, name: str) -> list[float]:
        return [await phone.arrivals[name].get() for phone in self.phones]


async def real_hall(site: Site, size: int, questions: int) -> tuple[Hall, float]:
    """Also returns the seconds that its guests took to get in. Its questions are tapped and typed in turn."""
    token = site.server.register("Madame Sow")["token"]
    written = [TYPED if number % 2 else TAPPED for number in range(questions)]
    _status, pack = await site.post("/api/packs", token, {"name": "Fleuves", "questions": written})
    options = {"pack": pack["data"]["id"], "paced": "host", "seconds": 60}
    code = (await site.post("/api/games", token, {"mode": "tribune", "options": options}))[1]["data"]["code"]
    host = await Phone.open(site, f"games/{code}/page", Authorization=f"Bearer {token}")
    door, began_at = asyncio.Semaphore(ARRIVING_AT_ONCE), time.perf_counter()
    phones = await asyncio.gather(*(_walk_in(site, code, f"Élève {number}", door) for number in range(size)))
    seconds = time.perf_counter() - began_at
    await site.post(f"/api/games/{code}/start", token)
    return Hall(site, host, phones, code), seconds


async def _walk_in(site: Site, code: str, name: str, door: asyncio.Semaphore) -> Phone:
    """As a visitor's browser does, without its static files: the door, a name, the page, then the socket."""
    async with door, httpx.AsyncClient(base_url=site.server.url, trust_env=False, verify=False, timeout=120) as browser:
        field = CSRF_FIELD.search((await browser.get(f"/r/{code}")).text)
        form = {"name": name, "csrfmiddlewaretoken": field[1] if field else ""}
        (await browser.post(f"/r/{code}/tribune/join", data=form, follow_redirects=True)).raise_for_status()
        cookie = "; ".join(f"{key}={value}" for key, value in browser.cookies.items())
        phone = await Phone.open(site, f"games/{code}/page", Cookie=cookie)
        await phone.arrivals["lobby"].get()
        assert f'data-name="{name}"' in phone.frames["lobby"]
        return phone


async def bare_hall(site: Site, size: int, frames: dict[str, str]) -> Hall:
    site.run(f"""
        from django.urls import path
        from bench.tribune.bare import Bare
        from mindsoccer import asgi
        if not Bare.frames:
            asgi.sockets.insert(0, path("ws/bare/<slug:role>", Bare.as_asgi()))
        Bare.frames = {frames!r}
    """)
    phones = [await Phone.open(site, "bare/phone") for _ in range(size)]
    return Hall(site, await Phone.open(site, "bare/host"), phones)
