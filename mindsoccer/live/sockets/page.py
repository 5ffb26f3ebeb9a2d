"""The socket of the room's page. It sends the parts that changed as HTML, and pings and refusals as JSON."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.rooms import lineups
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer
from mindsoccer.live.sockets.audience import RoomVersion
from mindsoccer.live.sockets.base import RoomSocket
from mindsoccer.live.web.rendering import render_parts
from mindsoccer.realtime import logins

MOVE_ID = re.compile(r"[a-z0-9]{0,16}")


class Look(NamedTuple):
    """Pages that have the same one share a rendering."""

    viewer: Viewer
    language: str
    origin: str


class PageSocket(RoomSocket):
    sent: Mapping[str, str] = {}
    standing = ""
    # A page gives up on its line after 7 s.
    longest_silence = 5

    @property
    def player(self) -> int | None:
        """A projector shows the spectators' view, even when the host's own browser drives it."""
        return None if "projector" in self.handshake.query else super().player

    async def opened(self) -> None:
        # Or a page that was signed out while its line was down would come back, with no word, as a spectator.
        if self.handshake.query.get("player", str(self.player)) != str(self.player):
            await self.end(logins.SIGNED_OUT)
        else:
            await super().opened()

    async def entering(self, room: Snapshot) -> None:
        if (player := self.player) and room.lineups_to_offer(player):
            await self.run(lambda: lineups.begin_choosing(room.code, player))

    def draw(self, edition: RoomVersion) -> None:
        if (look := self._look(edition.room)) not in edition.renderings:
            edition.renderings[look] = render_parts(edition.room, look.viewer, look.origin)

    def is_drawn(self, edition: RoomVersion) -> bool:
        return self._look(edition.room) in edition.renderings

    def _look(self, room: Snapshot) -> Look:
        return Look(room.viewer(self.player), self.language, self.handshake.origin)

    def compose(self, edition: RoomVersion) -> list[str]:
        self.draw(edition)
        room, look = edition.room, self._look(edition.room)
        viewer, parts = look.viewer, edition.renderings[look]
        changed = {name: html for name, html in parts.items() if self.sent.get(name) != html}
        self.sent = parts
        seat = room.place(viewer.id)
        displaced = bool(seat and not room.is_over and seat.connection not in ("", self.connection))
        standing = f'data-status="{room.status}" data-side="{viewer.side}"{" data-displaced" * displaced}'
        if played := room.move_ids.get(str(viewer.id)):
            standing += f' data-played="{" ".join(played)}"'
        if not changed and standing == self.standing:
            return []
        self.standing = standing
        return [
            "".join(f'<div id="part-{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in changed.items())
            + f'<div id="sync" hidden data-now="{clock.now_ms()}" {standing}></div>'
        ]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.move_id = ""
        await super().receive(text_data, bytes_data)

    async def frame_received(self, frame: dict[str, Any], arrived_at: int) -> None:
        move_id = frame.get("moveId", "")
        if not (isinstance(move_id, str) and MOVE_ID.fullmatch(move_id)):
            raise Invalid(_("`moveId` must be at most 16 small letters and digits."), code="malformed")
        self.move_id = move_id
        await super().frame_received(frame, arrived_at)

    async def send_ping(self, token: str) -> None:
        await self.send(json.dumps({"type": "PING", "id": token, "now": clock.now_ms()}))

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send(json.dumps({"type": "ERROR", "code": refusal.code, "message": message, "moveId": self.move_id}))
