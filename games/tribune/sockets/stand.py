"""All the sockets of one Tribune in this process. The room is read and drawn once for them all."""

import asyncio
import itertools
import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.tribune.rooms import answering, hosting, roster
from games.tribune.rooms.scene import Reply, Scene, note_all_gone, note_presence, read_scene
from games.tribune.sockets.visits import Visit, visit_of
from games.tribune.web import parts
from games.tribune.web.parts import Look, Role
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.sockets.base import RoomSocket
from mindsoccer.live.sockets.gatherings import Gathering, SentMove
from mindsoccer.realtime.batches import Batches
from mindsoccer.realtime.loop import in_database

logger = logging.getLogger(__name__)

# Arrivals and the count of answers reach a screen no more often than this.
MURMUR_SECONDS = 0.3
# The first pings measure the line. The later ones only have to come before a page gives up on it, at 7 s.
PING_GAPS_SECONDS = (2, 2, 5)
# Few enough that a move in another room never waits long behind them.
SENT_AT_A_STRETCH = 20

_leaving: set[asyncio.Future[None]] = set()


class Stand(Gathering[RoomSocket]):
    scene: Scene

    def __init__(self, code: str, channel: str) -> None:
        super().__init__(code, channel)
        self.visits: dict[RoomSocket, Visit] = {}
        self.answers = Batches(answering.AnswerBox(code).store)
        self.readiness = Batches(self._note_ready)
        # Whether `scene` must be read again, and who waits for that.
        self.stale = True
        self.readers: list[asyncio.Event] = []
        # The number of a question, and how many have answered it.
        self.answered = (0, 0)
        # The parts that change only with the room, and the version that they show.
        self.stages: dict[Look, tuple[int, dict[str, str]]] = {}
        self.murmur: asyncio.TimerHandle | None = None
        self.murmur_is_due = False

    async def serve(self, follower: RoomSocket) -> None:
        self.visits[follower] = visit_of(follower)
        self._refresh()
        self._murmur_soon()
        await follower.greeted.wait()
        for gap in itertools.chain(PING_GAPS_SECONDS, itertools.repeat(PING_GAPS_SECONDS[-1])):
            await follower.ping()
            await asyncio.sleep(gap)

    def dismiss(self, follower: RoomSocket) -> None:
        self.visits.pop(follower, None)
        self.stale = True
        self._murmur_soon()

    def close(self) -> None:
        super().close()
        if self.murmur:
            self.murmur.cancel()
        _leaving.add(leaving := asyncio.ensure_future(in_database(partial(note_all_gone, self.code))))
        leaving.add_done_callback(_leaving.discard)

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] == answering.ANSWERED:
            self.answered = max(self.answered, (message["number"], message["count"]))
            self._murmur_soon()
        elif message["type"] == roster.ROSTER_CHANGED:
            self.stale = True
            self._murmur_soon()
        else:
            self._refresh()

    async def catch_up(self, version: int) -> None:
        """Joins and answers raise no version, so everything is read again."""
        self.murmur_is_due = True
        self._refresh()

    async def play(self, follower: RoomSocket, move: SentMove) -> None:
        action = move.payload.get("action") if move.type == "ACTION_SUBMIT" else None
        if move.type == "ANSWER_SUBMIT":
            await self._answer(self.visits[follower], move)
        elif action == "continue":
            await self._say_ready(follower, move)
        elif move.type == "ACTION_SUBMIT":
            await follower.run(partial(hosting.act, self.code, move.user, move.payload | {"number": move.prompt_id}))
        else:
            raise Invalid(_("A Tribune takes ANSWER_SUBMIT and ACTION_SUBMIT."), code="wrong_move")

    async def show(self) -> None:
        visits, readers, self.readers = list(self.visits.values()), self.readers, []
        try:
            if self.stale:
                self.stale = False
                await self._read(visits)
            await self._send(visits)
        except Exception:
            logger.exception("Tribune %s could not be shown, so its sockets are closed", self.code)
            self.stale = True
            for visit in visits:
                await visit.socket.fail()
        for reader in readers:
            reader.set()

    async def _read(self, visits: Sequence[Visit]) -> None:
        after = min((seq for visit in visits if (seq := visit.events_after()) is not None), default=None)
        connected = {visit.user_id for visit in visits}

        def read() -> Scene:
            note_presence(scene := read_scene(self.code, events_after=after), connected)
            return scene

        self.scene = await in_database(read)
        if self.scene.phase == "ask":
            self.answered = max(self.answered, (self.scene.number, self.scene.round.answer_count))

    async def _send(self, visits: Sequence[Visit]) -> None:
        """A screen's arrivals and count go with each change of the room, and otherwise when their time comes."""
        scene, murmurs, self.murmur_is_due = self.scene, self.murmur_is_due, False
        behind = [visit for visit in visits if visit.seen != visit.mark_of(scene) or (murmurs and visit.is_screen)]
        looks = {visit: visit.look_at(scene) for visit in behind}
        drawn = await self._draw(scene, {look for look in looks.values() if look})
        # The hall sees a question before any phone does.
        for place, visit in enumerate(sorted(behind, key=lambda visit: visit.user_id in scene.players), 1):
            for frame in [] if visit.socket.closing else list(visit.frames(scene, drawn)):
                await visit.socket.send(frame)
            visit.seen = visit.mark_of(scene)
            visit.is_screen = bool((look := looks[visit]) and look.role in (Role.SCREEN, Role.HOST))
            visit.socket.greeted.set()
            if place % SENT_AT_A_STRETCH == 0:
                await asyncio.sleep(0)

    async def _draw(self, scene: Scene, looks: set[Look]) -> dict[Look, dict[str, str]]:
        """The stage is drawn once for each version. Only a screen has a murmur, which is small."""
        version, answers = scene.room.version, self.answered[1] if self.answered[0] == scene.number else 0
        if new := [look for look in looks if self.stages.get(look, (None,))[0] != version]:
            stages = await in_database(lambda: [parts.stage_parts(scene, look) for look in new])
            self.stages |= {look: (version, stage) for look, stage in zip(new, stages, strict=True)}
        return {look: self.stages[look][1] | parts.murmur_parts(scene, look, answers) for look in looks}

    async def _answer(self, visit: Visit, move: SentMove) -> None:
        text, scene = answering.clean_answer(move.payload.get("answer")), self.scene
        if not _takes_answer(scene, move):
            # This process may be a moment behind the room.
            scene = await self._fresh_scene()
        if move.user.pk not in scene.players:
            removed = scene.people.get(move.user.pk)
            message = roster.why_out(moved=removed.may_return) if removed else _("You are not playing here.")
            raise Forbidden(message, code="not_seated")
        if not _takes_answer(scene, move):
            raise _why_not(scene, move)
        lag_ms = visit.socket.lag.round_trip
        if refusal := await self.answers.add(
            answering.Sent(scene.round.pk, move.user.pk, text, move.at, lag_ms, move.id)
        ):
            raise refusal
        visit.answered = (scene.number, Reply(text, False, move.id))
        await visit.socket.send(visit.receipt(self.scene, scene.number))

    async def _say_ready(self, socket: RoomSocket, move: SentMove) -> None:
        """A sound that is kept to the projector waits for the host's screen, and anything else for the phones."""
        scene = self.scene
        if scene.phase != "ready" or move.prompt_id not in (None, scene.number):
            return
        if not parts.is_kept_to_projector(scene):
            if move.user.pk in scene.players:
                await self.readiness.add((scene.number, move.user.pk))
        elif move.user.pk == scene.room.host_id:
            await socket.run(partial(answering.tell_game, self.code, answering.ALL_READY, scene.number))

    def _note_ready(self, batch: list[tuple[int, int]]) -> list[None]:
        number = max(batch)[0]
        answering.note_ready(self.code, number, [user for each, user in batch if each == number])
        return [None] * len(batch)

    async def _fresh_scene(self) -> Scene:
        self.readers.append(read := asyncio.Event())
        self._refresh()
        await read.wait()
        return self.scene

    def _refresh(self) -> None:
        self.stale = True
        self.news.set()

    def _murmur_soon(self) -> None:
        def murmur() -> None:
            self.murmur, self.murmur_is_due = None, True
            self.news.set()

        self.murmur = self.murmur or asyncio.get_running_loop().call_later(MURMUR_SECONDS, murmur)


def _takes_answer(scene: Scene, move: SentMove) -> bool:
    return scene.is_asking and move.prompt_id in (None, scene.number) and move.user.pk in scene.players


def _why_not(scene: Scene, move: SentMove) -> Refused:
    number = scene.number if move.prompt_id is None else move.prompt_id
    if number == scene.number and move.user.pk in scene.replies:
        return Refused(answering.REPEATED, code="repeated")
    if scene.phase == "ask" and number == scene.number:
        return Refused(_("The game is paused. Answer when it resumes."), code="paused")
    if not scene.number or number > scene.number or (number == scene.number and scene.phase == "ready"):
        return Refused(_("This question has not been asked yet."), code="not_started")
    return Refused(answering.LATE, code="late")
