"""What one socket has been sent, and the frames that bring it up to date. No database here: it runs on the loop."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import orjson

from games.marking.standings import Standing
from games.tribune.rooms.scene import Person, Reply, Scene
from games.tribune.rooms.state import prompt_view
from games.tribune.web import parts
from games.tribune.web.parts import Look, Role
from mindsoccer.live.rooms.events import StoredEvent
from mindsoccer.live.sockets.base import RoomSocket
from mindsoccer.live.sockets.events import EventSocket

RANKED_AT_THE_END = 10


class Visit(ABC):
    def __init__(self, socket: RoomSocket) -> None:
        self.socket, self.user_id = socket, socket.player
        # The room's version and the visitor's own row, when they were last brought up to date.
        self.seen: tuple[int, Person | None] | None = None
        self.is_screen = False
        # The number of the last question that they answered here, since a scene may have been read just before.
        self.answered: tuple[int, Reply] | None = None

    def mark_of(self, scene: Scene) -> tuple[int, Person | None]:
        return scene.room.version, scene.people.get(self.user_id or 0)

    def reply_in(self, scene: Scene) -> Reply | None:
        own = self.answered[1] if self.answered and self.answered[0] == scene.number else None
        return scene.replies.get(self.user_id or 0, own)

    def look_at(self, scene: Scene) -> Look | None:
        """Which rendering it needs, if it is a page."""
        return None

    def events_after(self) -> int | None:
        return None

    @abstractmethod
    def frames(self, scene: Scene, drawn: dict[Look, dict[str, str]]) -> Iterator[str]: ...

    @abstractmethod
    def receipt(self, scene: Scene, number: int) -> str:
        """Says that their answer is stored."""


class PageVisit(Visit):
    sent: dict[str, str] = {}
    sent_own = ""

    def look_at(self, scene: Scene) -> Look:
        role = parts.role_of(scene, self.user_id)
        return Look(role, self.socket.language, "" if role == Role.PHONE else self.socket.handshake.origin)

    def frames(self, scene: Scene, drawn: dict[Look, dict[str, str]]) -> Iterator[str]:
        shared, own = drawn[self.look_at(scene)], parts.own_facts(scene, self.user_id, self.reply_in(scene))
        changed = "".join(parts.swap(name, html) for name, html in shared.items() if self.sent.get(name) != html)
        if changed or own != self.sent_own:
            self.sent, self.sent_own = shared, own
            yield changed + parts.sync(own)

    def receipt(self, scene: Scene, number: int) -> str:
        self.sent_own = parts.own_facts(scene, self.user_id, self.reply_in(scene))
        return parts.sync(self.sent_own)


class ProgramVisit(Visit):
    """The room's events are the same for all. Each gets here what is this player's own."""

    socket: EventSocket

    def events_after(self) -> int:
        return self.socket.since

    def frames(self, scene: Scene, drawn: dict[Look, dict[str, str]]) -> Iterator[str]:
        is_new, socket = self.seen is None, self.socket
        plays = self.user_id in scene.players
        if is_new:
            socket.since = min(socket.since, scene.room.last_seq)
        events = [event for event in scene.events if event.seq > socket.since]
        if plays and self.seen and not self.seen[1] and scene.is_asking and not events:
            # They joined after connecting, and the prompt that they were sent was not for them.
            yield self._frame("PROMPT", socket.since, prompt_view(scene.state) | {"players": [self.user_id]})
        for event in events:
            socket.since = event.seq
            if (payload := self._own(event, scene, plays)) is not None:
                yield self._frame(event.type, event.seq, payload)
        if is_new and plays and scene.phase == "ask" and self.reply_in(scene):
            yield self.receipt(scene, scene.number)

    def receipt(self, scene: Scene, number: int) -> str:
        return self._frame("ANSWER_RECEIVED", self.socket.since, {"promptId": number})

    def _own(self, event: StoredEvent, scene: Scene, plays: bool) -> dict[str, Any] | None:
        payload = event.payload
        result = scene.result(self.user_id, payload.get("promptId", 0)) if plays else None
        match event.type:
            case "PROMPT":
                is_open = scene.phase == "ask" and payload["promptId"] == scene.number
                return payload | {"players": [self.user_id] if plays and (is_open or result) else []}
            case "ANSWER_RESULT":
                if result is None:
                    return None
                points, score, rank = result
                own = {"playerId": self.user_id, "correct": points > 0, "points": points, "score": score, "rank": rank}
                return payload | own
            case "GAME_END":
                line = scene.standings.get(self.user_id)
                ending = {"score": line and line.score, "rank": line and line.rank}
                ending |= {"ranking": _first(scene.standings)}
                return payload | ending | ({"tables": _first(scene.tables)} if scene.tables else {})
        return payload

    def _frame(self, type_: str, seq: int, payload: dict[str, Any]) -> str:
        return orjson.dumps({"type": type_, "seq": seq, "payload": payload}).decode()


def _first(lines: dict[Any, Standing]) -> Any:
    first = list(lines.values())[:RANKED_AT_THE_END]
    return [{"id": line.id, "name": line.name, "score": line.score, "rank": line.rank} for line in first]


def visit_of(socket: RoomSocket) -> Visit:
    return ProgramVisit(socket) if isinstance(socket, EventSocket) else PageVisit(socket)
