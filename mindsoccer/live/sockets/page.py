"""The socket of the room's page. It sends the parts that changed as HTML, and pings and refusals as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.live.rendering import render_parts
from mindsoccer.live.sockets.audience import Edition
from mindsoccer.live.sockets.base import RoomSocket


class PageSocket(RoomSocket):
    sent: Mapping[str, str] = {}
    standing = ""
    # The page waits for a push after each move, even one that changes nothing on it.
    moved = False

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
        standing = f'data-status="{room.status}" data-side="{viewer.side}"{" data-displaced" * displaced}'
        if not (changed or self.moved or standing != self.standing):
            return []
        self.standing, self.moved = standing, False
        return [
            "".join(f'<div id="part-{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in changed.items())
            + f'<div id="sync" hidden data-now="{clock.now_ms()}" {standing}></div>'
        ]

    async def frame_received(self, frame: dict[str, Any], arrived_at: int) -> None:
        self.moved |= frame.get("type") != "PONG"
        await super().frame_received(frame, arrived_at)

    async def send_ping(self, token: str) -> None:
        await self.send(json.dumps({"type": "PING", "id": token, "now": clock.now_ms()}))

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send(json.dumps({"type": "ERROR", "code": refusal.code, "message": message}))
