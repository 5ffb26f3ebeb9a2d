"""Compares what the players sent and were told with what the database holds. Each function yields faults."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from chaos.cluster import WEBS
from chaos.players import Json, Player
from chaos.tables import ENTRANTS, FEE, PRIZES, PURSE
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.events import StoredEvent, events_of
from tournaments.models import Status, Tournament
from wallet import ledger

# Names are added to an event as it is sent. These are sent as they are stored.
FACTS = ("promptId", "playerId", "answer", "correct", "word", "points", "scores", "winner")
EXCUSED = re.compile(
    r"^(psycopg(_pool)?|redis\.exceptions)\."
    r"(OperationalError|PoolTimeout|ConnectionError|TimeoutError|errors\.AdminShutdown)",
    re.M,
)


def unsettled() -> Iterator[str]:
    """What may lag for a while after the last game, but not for ever."""
    for room in Room.objects.exclude(status=Room.Status.FINISHED, announced=True, wake_at=None):
        # A creation whose reply was lost leaves a lobby that nobody knows of.
        if room.status != Room.Status.LOBBY or room.key:
            yield f"Room {room.code} is stuck: {room.status}, due at {room.wake_at}, announced: {room.announced}"
    for seat in Seat.objects.exclude(connection=""):
        yield f"Seat {seat.pk} is held by a socket that has gone"


def of_rooms(players: list[Player]) -> Iterator[str]:
    for room in Room.objects.filter(status=Room.Status.FINISHED):
        events = events_of(room.pk)
        seated = [player for player in players if room.code in player.heard]
        sides = dict(room.seats.values_list("user", "side"))
        faults = [fault for player in seated for fault in of_stream(player.id, player.heard[room.code], events)]
        moves = {player.id: player.moves[room.code] for player in seated}
        faults += of_quiz(events, moves) if room.kind == "quiz" else of_words(events, moves, sides)
        if [event.seq for event in events] != list(range(1, room.last_seq + 1)):
            faults.append("its events are not numbered from 1 without a gap")
        if room.ending != Room.Ending.PLAYED or room.results.count() != len(sides):
            faults.append(f"it ended as {room.ending}, with {room.results.count()} results")
        yield from (f"Room {room.code}: {fault}" for fault in faults)


def of_stream(player: int, heard: list[Json], events: list[StoredEvent]) -> Iterator[str]:
    """Whatever was acknowledged is stored, and whatever is stored reached the player once, in order."""
    end = next((event.seq for event in events if event.type == "GAME_END"), 0)
    stored = [(e.seq, e.type, _facts(e.payload)) for e in events if e.reaches(player) and e.seq <= end]
    told = [(frame["seq"], frame["type"], _facts(frame["payload"])) for frame in heard]
    if told != stored:
        odd = [item for item in told + stored if told.count(item) != stored.count(item)]
        yield f"player {player} was not told what is stored: {odd[:3] or 'the order differs'}"


def of_quiz(events: list[StoredEvent], moves: dict[int, dict[int, Json | None]]) -> Iterator[str]:
    """Each prompt is closed once: by a move that its player made, or by its deadline, and not before that is due."""
    prompts = {event.payload["promptId"]: event.payload for event in events if event.type == "PROMPT"}
    closings: Counter[int] = Counter()
    verdicts: Counter[int] = Counter()
    scores: Counter[str] = Counter()
    for _, type_, payload, _, at in events:
        number = payload.get("promptId", 0)
        if type_ == "TIMER_END":
            closings[number] += 1
            if at < prompts[number]["deadline"]:
                yield f"the deadline of prompt {number} fired early"
        elif type_ == "BUZZ_CONFIRMED":
            closings[number] += 1
        elif type_ == "ANSWER_RESULT":
            verdicts[number] += 1
            if not payload["timedOut"]:
                closings[number] += 1
                if (moves[payload["playerId"]].get(number) or {}).get("payload") != {"answer": payload["answer"]}:
                    yield f"prompt {number} took an answer that was not meant for it"
        elif type_ == "SCORE_UPDATE":
            scores[payload["side"]] += payload["points"]
        elif type_ == "GAME_END" and scores != Counter(payload["scores"]):
            yield f"the points add up to {dict(scores)}, not to {payload['scores']}"
    for number, prompt in prompts.items():
        if (closings[number], verdicts[number]) != (1, prompt["kind"] == "ask"):
            yield f"prompt {number} was closed {closings[number]} times, with {verdicts[number]} verdicts"


def of_words(
    events: list[StoredEvent], moves: dict[int, dict[int, Json | None]], sides: dict[int, str]
) -> Iterator[str]:
    """A turn waits for its player, so the turns stored are exactly the moves made."""
    turns = [event.payload for event in events if event.type == "TURN_PLAYED"]
    for player, made in moves.items():
        sent = [move["payload"].get("word") for move in made.values() if move]
        if sent != (played := [turn.get("word") for turn in turns if turn["side"] == sides[player]]):
            yield f"player {player} sent {sent}, and played {played}"


def of_money(players: list[Player]) -> Iterator[str]:
    """Each balance is worked out from the rooms' results alone."""
    expected = {player.id: PURSE for player in players}
    for cup in Tournament.objects.all():
        expected[cup.organizer_id] -= cup.creation_fee_paid
        entrants = list(cup.registrations.values_list("user", flat=True))
        if not entrants:
            continue  # Its creation's reply was lost.
        if cup.status != Status.PAYOUTS_COMPLETED or (len(entrants), cup.matches.count()) != (ENTRANTS, ENTRANTS - 1):
            yield f"Tournament {cup.pk} is {cup.status}: {len(entrants)} entrants, {cup.matches.count()} matches"
            continue
        for entrant in entrants:
            expected[entrant] -= FEE
        final = Room.objects.filter(pk__in=cup.matches.values("room")).latest("pk")
        for finalist, side in final.seats.values_list("user", "side"):
            expected[finalist] += PRIZES[side != final.winner]
    for player, amount in expected.items():
        if (held := ledger.balances(player)).available != amount or held.blocked:
            yield f"Player {player} should have {amount}, and has {held}"


def of_logs(folder: Path) -> Iterator[str]:
    """Losing a connection is the only excuse for an exception."""
    for name in (*WEBS, "worker", "beat"):
        lines = (folder / f"{name}.log").read_text().splitlines()
        traces = (
            json.loads(line).get("exception", "") for line in lines if line.startswith("{") and line.endswith("}")
        )
        for last_line in {trace.splitlines()[-1] for trace in traces if trace and not EXCUSED.search(trace)}:
            yield f"{name}.log holds {last_line}"


def _facts(payload: Json) -> Json:
    return {name: payload[name] for name in FACTS if name in payload}
