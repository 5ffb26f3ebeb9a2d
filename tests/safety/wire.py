"""Talks to the site's real socket router, in the test's process."""

import asyncio
import json
from dataclasses import dataclass, field

from mindsoccer import asgi
from mindsoccer.realtime import loop


@dataclass
class Talk:
    frames: list[str] = field(default_factory=list)
    closed_with: int | None = None

    @property
    def error_frames(self):
        sent = [json.loads(frame) for frame in self.frames if frame.startswith("{")]
        return [frame.get("payload", frame) for frame in sent if frame["type"] == "ERROR"]

    @property
    def errors(self):
        return [frame["code"] for frame in self.error_frames]


def talk(path, client, frames=(), origin="http://testserver"):
    """Connects with the client's cookies, sends every frame, hangs up, and returns all that the server said."""
    path, _, query = path.partition("?")
    cookie = "; ".join(f"{name}={morsel.coded_value}" for name, morsel in client.cookies.items())
    headers = [(b"host", b"testserver"), (b"origin", origin.encode()), (b"cookie", cookie.encode())]
    scope = {"type": "websocket", "path": path, "query_string": query.encode(), "headers": headers}
    said, inbound = Talk(), asyncio.Queue()
    inbound.put_nowait({"type": "websocket.connect"})
    for frame in frames:
        inbound.put_nowait({"type": "websocket.receive", "bytes" if isinstance(frame, bytes) else "text": frame})
    inbound.put_nowait({"type": "websocket.disconnect", "code": 1000})

    async def send(message):
        if message["type"] == "websocket.send":
            said.frames.append(message["text"])
        elif message["type"] == "websocket.close":
            said.closed_with = message.get("code") or 1000

    asyncio.run(asgi.application(scope, inbound.get, send))
    # A job whose task was cancelled may still be using the connection that the test has lent.
    loop._executor.submit(lambda: None).result()
    return said
