"""How a game goes from one question to the next. It runs with the room locked."""

from django.utils.translation import gettext as _

from games.marking import points, standings, verdicts
from games.questions.play.selection import record_encounters
from games.tribune.models import Round
from games.tribune.rooms import roster
from games.tribune.rooms.opening import AUTO
from games.tribune.rooms.state import Json, Phase, State, prompt_view, question_view
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import NewEvent
from mindsoccer.live.models import Pulse, Room

KICK_OFF_MS = 3000
MEDIA_WAIT_MS = 5000
# Between the deadline and the close, so that the close seldom has to wait for answers that came in time.
GRACE_MS = 200
REVEAL_MS = 5000
READING_MS_A_CHARACTER = 40
MOST_REVEAL_MS = 15_000
# A game that its host has left waiting ends by itself, and gives its report.
ABANDONED_AFTER_MS = 12 * 3600 * 1000


def wake_at(state: State) -> int:
    if state["paused_at"] is not None or state["until"] is None:
        return (state["paused_at"] or state["since"]) + ABANDONED_AFTER_MS
    return state["until"] + GRACE_MS * (state["phase"] == "ask")


class Phases:
    def __init__(self, room: Room, state: State, now: int) -> None:
        self.room, self.state, self.now = room, state, now
        self.events: list[NewEvent] = []

    @classmethod
    def kick_off(cls, room: Room, now: int) -> "Phases":
        count = room.tribune_rounds.count()
        state = State(
            phase="ready",
            number=0,
            count=count,
            closed=0,
            since=now,
            until=None,
            paused_at=None,
            media=None,
            question=None,
            solution=None,
        )
        game = cls(room, state, now)
        game._emit("GAME_START", {"questions": count, "paced": room.options["paced"]})
        game._bring_next()
        return game

    def tick(self) -> None:
        if self.state["paused_at"] is not None or self.state["until"] is None:
            self.end("idle")
        else:
            self.advance()

    def advance(self) -> None:
        self.state["paused_at"] = None
        match self.state["phase"]:
            case "ready":
                self._open(self._round())
            case "ask":
                self._close(self._round())
            case _:
                self._bring_next()

    def hurry(self) -> None:
        """Everyone has the picture or the sound."""
        state = self.state
        if state["phase"] == "ready" and state["paused_at"] is None:
            state["until"] = until = state["since"] + KICK_OFF_MS * (state["number"] == 1)
            if until <= self.now:
                self.advance()

    def close_if_answered(self) -> None:
        if self.state["phase"] == "ask" and not (round_ := self._round()).awaited:
            self._close(round_)

    def stop_awaiting(self, user_id: int) -> None:
        if self.state["phase"] == "ask" and user_id in (round_ := self._round()).awaited:
            round_.awaited.remove(user_id)
            round_.save(update_fields=["awaited"])
            self.close_if_answered()

    def pause(self) -> None:
        if self.state["paused_at"] is None:
            self.state["paused_at"] = self.now
            if self.state["phase"] == "ask":
                self._set_clock(round_ := self._round(), round_.opened_at or 0, min(self.now, round_.deadline or 0))
            self._emit("HOST_ACT", {"act": "pause"})

    def resume(self) -> None:
        state = self.state
        if state["paused_at"] is not None:
            lost, state["paused_at"] = self.now - state["paused_at"], None
            self._emit("HOST_ACT", {"act": "resume"})
            self._postpone(lost)

    def recover(self) -> None:
        """After an outage, the phase gets its whole time again. The answers that were stored stand."""
        if self.state["paused_at"] is None:
            self._postpone(self.now - self.state["since"])
        self.close_if_answered()

    def accept(self, typed: str, *, accepted: bool) -> None:
        round_ = self._round()
        if self.state["phase"] != "reveal" or round_.card["choices"] or round_.voided:
            raise Refused(_("A typed answer can be accepted once its question has closed, until the next one."))
        wording = verdicts.wording(round_.card, typed)
        refused = round_.answers.filter(correct=False).values_list("text", flat=True).distinct()
        if not any(verdicts.wording(round_.card, text) == wording for text in refused):
            raise Refused(_("The judge refused no such answer to this question."))
        if accepted != (wording in round_.accepted):
            round_.accepted = sorted({*round_.accepted} ^ {wording})
            self._close(round_)

    def void(self, *, voided: bool = True) -> None:
        if self.state["phase"] == "ready":
            raise Refused(_("This question has not been asked yet."))
        if (round_ := self._round()).voided != voided:
            round_.voided = voided
            self._close(round_)

    def end(self, reason: str) -> None:
        if self.state["phase"] == "ask":
            self._close(self._round())
        self._enter("over", None)
        self.state.update({"paused_at": None, "question": None, "solution": None})
        played = self.room.tribune_rounds.filter(number__lte=self.state["closed"]).values_list("card__id", flat=True)
        record_encounters([self.room.host_id] if self.room.host_id else [], [pk for pk in played if pk])
        self._emit("GAME_END", {"reason": reason})

    def _bring_next(self) -> None:
        state = self.state
        if state["number"] == state["count"]:
            self.end("played")
            return
        state["number"] += 1
        state["question"] = state["solution"] = None
        media = question_view((round_ := self._round()).card, self.room.code).get("media")
        if media or state["number"] == 1:
            self._enter("ready", wait := MEDIA_WAIT_MS if media else KICK_OFF_MS)
            state["media"] = media = media and {"kind": media["kind"], "url": media["url"]}
            payload = {"promptId": state["number"], "topic": "get_ready" if media else "intro", "timeoutMs": wait}
            self._emit("PAUSE", payload | ({"media": media} if media else {}))
        else:
            self._open(round_)

    def _open(self, round_: Round) -> None:
        players = roster.players_of(self.room).values_list("user", flat=True)
        # With nobody connected, as just after a restart, everyone is given the chance.
        round_.awaited = list(players.filter(process__in=Pulse.objects.values("process"))) or list(players)
        self._enter("ask", round_.limit_ms)
        self.state["question"] = question_view(round_.card, self.room.code)
        self._ask(round_)

    def _ask(self, round_: Round) -> None:
        state = self.state
        self._set_clock(round_, state["since"], state["since"] + round_.limit_ms)
        self._emit("PROMPT", prompt_view(state))

    def _postpone(self, ms: int) -> None:
        state = self.state
        state["since"] += ms
        state["until"] = state["until"] and state["until"] + ms
        if state["phase"] == "ask":
            self._ask(self._round())

    def _close(self, round_: Round) -> None:
        """It runs again after each of the host's rulings, which also leaves them time for another."""
        state, card, is_ruling = self.state, round_.card, round_.results is not None
        round_.results = self._score(round_)
        round_.save(update_fields=["results", "accepted", "voided"])
        reading_ms = min(REVEAL_MS + READING_MS_A_CHARACTER * len(card["explanation"]), MOST_REVEAL_MS)
        self._enter("reveal", reading_ms if self.room.options["paced"] == AUTO else None)
        state["paused_at"] = self.now if state["paused_at"] is not None and state["until"] else None
        state["closed"] = round_.number
        state["question"] = question_view(card, self.room.code, revealed=True)
        solution: Json = {"answer": card["answer"], "explanation": card["explanation"], "voided": round_.voided}
        state["solution"] = solution
        about: Json = {"promptId": round_.number, "questionNumber": round_.number}
        # Each socket adds its own player's result.
        self._emit("ANSWER_RESULT", about | {"voided": round_.voided, "revised": is_ruling})
        if not is_ruling:
            self._emit("ANSWER_REVEAL", about | {"question": state["question"]} | solution)

    def _score(self, round_: Round) -> dict[str, list[int]]:
        earlier = self.room.tribune_rounds.filter(number=round_.number - 1).values_list("results", flat=True).first()
        limit_ms = None if self.room.options.get("flat") else round_.limit_ms
        won = {
            user: points.points_for(ms, limit_ms)
            for user, text, correct, ms in round_.answers.values_list("user", "text", "correct", "ms")
            if not round_.voided and is_granted(round_, text, correct)
        }
        had = {int(user): score for user, (_points, score, _rank) in (earlier or {}).items()}
        players = roster.players_of(self.room).values_list("user", flat=True)
        # A ruling does not bring in those who came after the close.
        took_part = (user for user in players if round_.results is None or str(user) in round_.results)
        scores = {user: had.get(user, 0) + won.get(user, 0) for user in took_part}
        return {str(user): [won.get(user, 0), scores[user], rank] for user, rank in standings.ranks(scores).items()}

    def _round(self) -> Round:
        return Round.objects.select_for_update(no_key=True).get(room=self.room, number=self.state["number"])

    def _set_clock(self, round_: Round, opened_at: int, deadline: int) -> None:
        round_.opened_at, round_.deadline = opened_at, deadline
        round_.save(update_fields=["opened_at", "deadline", "awaited"])

    def _enter(self, phase: Phase, ms: int | None) -> None:
        self.state.update({"phase": phase, "since": self.now, "until": ms and self.now + ms, "media": None})

    def _emit(self, type_: str, payload: Json) -> None:
        self.events.append(NewEvent(type_, payload))


def is_granted(round_: Round, text: str, judged_right: bool) -> bool:
    """By the judge, or by the host."""
    return judged_right or (bool(round_.accepted) and verdicts.wording(round_.card, text) in round_.accepted)
