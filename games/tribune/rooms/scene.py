"""A Tribune as it stands, read once for all who are shown it. It holds secrets, and never leaves the server."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from games.marking import standings, verdicts
from games.marking.standings import Scorer, Standing
from games.tribune.models import Player, Round
from games.tribune.rooms.phases import is_granted
from games.tribune.rooms.state import State
from mindsoccer import clock
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.events import StoredEvent, events_of
from mindsoccer.live.rooms.snapshots import find_room
from mindsoccer.live.runtime import heartbeat

NO_RESULT = (0, 0, 0)


class Person(NamedTuple):
    id: int
    name: str
    table: str
    removed: bool
    # Of one who is removed: their place went to their other phone.
    may_return: bool = False


class Reply(NamedTuple):
    text: str
    correct: bool
    move_id: str


@dataclass
class Scene:
    room: Room
    # By user id, in the order in which they came, and with those who were removed.
    people: dict[int, Person]
    # By user id, the process that has their socket.
    processes: dict[int, str]
    # By number: the question at hand, the last that closed, and those that `events` tell of.
    rounds: dict[int, Round] = field(default_factory=dict)
    # By user id, to the question at hand.
    replies: dict[int, Reply] = field(default_factory=dict)
    events: list[StoredEvent] = field(default_factory=list)

    @property
    def state(self) -> State:
        return cast(State, self.room.state)

    @property
    def phase(self) -> str:
        """Or "lobby", or "closed" for a room that never started."""
        return self.state["phase"] if self.room.state else self.room.status

    @property
    def is_asking(self) -> bool:
        return self.phase == "ask" and self.state["paused_at"] is None

    @property
    def number(self) -> int:
        return self.state["number"] if self.room.state else 0

    @property
    def round(self) -> Round:
        return self.rounds[self.number]

    @cached_property
    def players(self) -> dict[int, Person]:
        return {pk: person for pk, person in self.people.items() if not person.removed}

    def result(self, user_id: int | None, number: int) -> list[int] | None:
        """Points, score and rank, for someone who was in the game when that question closed."""
        round_ = self.rounds.get(number)
        return cast("list[int] | None", round_.results.get(str(user_id))) if round_ and round_.results else None

    @cached_property
    def standings(self) -> dict[int | None, Standing]:
        """By user id, best first."""
        return {line.id: line for line in standings.of_players(self._scorers)}

    @cached_property
    def ahead(self) -> dict[int, Standing]:
        return standings.ahead_of(self.standings.values())

    @cached_property
    def tables(self) -> dict[str, Standing]:
        return {line.name: line for line in standings.of_tables(self._scorers)}

    @cached_property
    def tally(self) -> list[verdicts.Said]:
        replies = (reply for user, reply in self.replies.items() if user in self.players)
        graded = ((text, is_granted(self.round, text, correct)) for text, correct, _move_id in replies)
        return verdicts.tally(self.round.card, graded)

    @cached_property
    def _scorers(self) -> list[Scorer]:
        closed, scorers = self.state["closed"] if self.room.state else 0, []
        for pk, name, table, *_ in self.players.values():
            points, score, _rank = self.result(pk, closed) or NO_RESULT
            scorers.append(Scorer(pk, name, table, score, points))
        return scorers


def read_scene(code: str, *, events_after: int | None = None) -> Scene:
    room = find_room(code)
    if room.status == Room.Status.PLAYING and heartbeat.downtime_since(clock.to_ms(room.changed_at)):
        # Entering the room makes up for the outage.
        with changing(code) as change:
            room = change.room
    rows = Player.objects.filter(room=room).order_by("pk").values_list("user", *Person._fields[1:], "process")
    scene = Scene(room, {row[0]: Person(*row[:-1]) for row in rows}, {row[0]: row[-1] for row in rows})
    if not room.state:
        return scene
    if events_after is not None and events_after < room.last_seq:
        scene.events = [event for event in events_of(room.pk, after=events_after) if event.seq <= room.last_seq]
    told = {event.payload.get("promptId", 0) for event in scene.events}
    rounds = room.tribune_rounds.filter(number__in={scene.number, scene.state["closed"], *told})
    scene.rounds = {round_.number: round_ for round_ in rounds}
    if scene.phase in ("ask", "reveal") and scene.round.answer_count:
        answers = scene.round.answers.values_list("user", "text", "correct", "move_id")
        scene.replies = {row[0]: Reply(*row[1:]) for row in answers}
    return scene


def note_presence(scene: Scene, connected: Collection[int | None]) -> None:
    """`connected` are the users who have a socket in this process. It writes only what has changed."""
    if scene.room.status not in (Room.Status.LOBBY, Room.Status.PLAYING):
        return
    here = {user for user, process in scene.processes.items() if process == heartbeat.PROCESS}
    players = Player.objects.filter(room=scene.room)
    if came := set(scene.processes).intersection(connected) - here:
        players.filter(user__in=came).update(process=heartbeat.PROCESS)
    if left := here.difference(connected):
        players.filter(user__in=left, process=heartbeat.PROCESS).update(process="")


def note_all_gone(code: str) -> None:
    Player.objects.filter(room__code=code, process=heartbeat.PROCESS).update(process="")
