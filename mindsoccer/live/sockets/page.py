"""The socket of the room's page. It sends the parts that changed as HTML, and pings and refusals as JSON."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.live.events import Logged
from mindsoccer.live.rendering import render_parts
from mindsoccer.live.sockets.base import RoomSocket

RENDERINGS_KEPT = 256

# Holds the task rather than its result, so that a crowd of spectators waits for one rendering.
_renderings: OrderedDict[tuple[object, ...], asyncio.Future[Mapping[str, str]]] = OrderedDict()


class PageSocket(RoomSocket):
    sent: Mapping[str, str] = {}

    @property
    def player(self) -> int | None:
        """A projector shows the spectators' view, even when the host's own browser drives it."""
        return None if "projector" in self.handshake.query else super().player

    async def show(self, events: list[Logged]) -> None:
        room, viewer, origin = self.room, self.room.viewer(self.player), self.handshake.origin
        key = (room.id, room.version, viewer, self.language, origin)
        if key not in _renderings:
            _renderings[key] = asyncio.ensure_future(self.run(lambda: render_parts(room, viewer, origin)))
            if len(_renderings) > RENDERINGS_KEPT:
                _renderings.popitem(last=False)
        parts = await asyncio.shield(_renderings[key])
        changed = {name: html for name, html in parts.items() if self.sent.get(name) != html}
        self.sent = parts
        seat = room.seat(viewer.id)
        displaced = bool(seat and seat.connection not in ("", self.connection))
        await self.send(
            "".join(f'<div id="part-{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in changed.items())
            + f'<div id="sync" hidden data-now="{clock.now_ms()}" data-status="{room.status}"'
            + f' data-side="{viewer.side}"{" data-displaced" * displaced}></div>'
        )

    async def send_ping(self, token: str) -> None:
        await self.send_json({"type": "PING", "id": token, "now": clock.now_ms()})

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send_json({"type": "ERROR", "code": refusal.code, "message": message})
