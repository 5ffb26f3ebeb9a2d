"""The socket of the room's page. It sends the parts that changed as HTML, and pings and refusals as JSON."""

import json
from collections.abc import Mapping

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.live.rendering import render_parts
from mindsoccer.live.sockets.audience import Edition
from mindsoccer.live.sockets.base import RoomSocket


class PageSocket(RoomSocket):
    sent: Mapping[str, str] = {}

    @property
    def player(self) -> int | None:
        """A projector shows the spectators' view, even when the host's own browser drives it."""
        return None if "projector" in self.handshake.query else super().player

    def compose(self, edition: Edition) -> list[str]:
        room, viewer, origin = edition.room, edition.room.viewer(self.player), self.handshake.origin
        key = (viewer, self.language, origin)
        if key not in edition.renderings:
            edition.renderings[key] = render_parts(room, viewer, origin)
        parts = edition.renderings[key]
        changed = {name: html for name, html in parts.items() if self.sent.get(name) != html}
        self.sent = parts
        seat = room.seat(viewer.id)
        displaced = bool(seat and seat.connection not in ("", self.connection))
        return [
            "".join(f'<div id="part-{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in changed.items())
            + f'<div id="sync" hidden data-now="{clock.now_ms()}" data-status="{room.status}"'
            + f' data-side="{viewer.side}"{" data-displaced" * displaced}></div>'
        ]

    async def send_ping(self, token: str) -> None:
        await self.send(json.dumps({"type": "PING", "id": token, "now": clock.now_ms()}))

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send(json.dumps({"type": "ERROR", "code": refusal.code, "message": message}))
