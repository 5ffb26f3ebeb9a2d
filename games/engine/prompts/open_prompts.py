"""The open prompts of a game: opening them, closing them, and the events that say so."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never

from games.engine import views
from games.engine.dealer import Bank, Dealer
from games.engine.prompts import bots
from games.engine.prompts.requests import (
    GET_READY,
    REFEREE,
    AnyRequest,
    AskRequest,
    BidRequest,
    BuzzRequest,
    ChooseRequest,
    PauseRequest,
    Request,
    Who,
    WriteRequest,
    request_of,
    stored,
)
from games.engine.state import Audience, Json, Player, Prompt, State, player_of, side_of, sides, team, waiting
from games.questions.cards import bank_id

READING_MS_A_CHARACTER = 60
LEAST_READING_MS, MOST_READING_MS = 1000, 4000
GET_READY_SECONDS = 5
FEED_LINES = 6
FEED_TYPES = {
    "ACTION_TAKEN",
    "ANSWER_RESULT",
    "BUZZ_CONFIRMED",
    "CHOICE_MADE",
    "FALSE_START",
    "NOTE",
    "REFEREE_ACT",
    "ROUND_RESTARTED",
    "SCORE_UPDATE",
    "SUBSTITUTION",
}


class QuizEvent(NamedTuple):
    type: str
    payload: Json
    audience: Audience
    # The round that it belongs to, as it then stood.
    mode: str
    board: Json


class OpenPrompts:
    """Lives for one command, at one instant."""

    def __init__(self, state: State, bank: Bank, now: int, lags: Mapping[int, int]) -> None:
        self.state = state
        # The round trip of each connected seat, in milliseconds.
        self.lags = lags
        self.dealer = Dealer(state, bank)
        self.now = now
        self.events: list[QuizEvent] = []

    def emit(self, type_: str, payload: Json, audience: Audience = None) -> None:
        state = self.state
        mode = state["setup"]["rounds"][state["round"]]["mode"]
        self.events.append(QuizEvent(type_, payload, audience, mode, dict(state["board"])))
        if type_ in FEED_TYPES:
            state["feed"] = [
                *state["feed"][1 - FEED_LINES :],
                {"type": type_, "payload": payload, "audience": audience},
            ]

    def open(self, requests: Sequence[AnyRequest | Request]) -> None:
        state = self.state
        state["open"] = []
        for request in requests:
            stretch = state["stretch"]
            prompt = self._new_prompt(request, stretch)
            if isinstance(request, AskRequest) and request.reading:
                prompt["reading_ms"] = round(_reading_ms(state["cards"][request.question]["card"]["text"]) * stretch)
            if state["paused_at"] and request.kind != "pause":
                # Or the rest of the pause would be time to think.
                prompt["withheld"] = True
            else:
                self._show_question(request)
            prompt["plans"] = bots.plan(state, prompt)
            state["open"].append(prompt)
            self.announce(prompt)

    def get_ready(self, slot: int) -> None:
        """Opens the wait for a card's file. Like any pause, it ends once everyone who is there has said so."""
        state = self.state
        prompt = self._new_prompt(PauseRequest(sides(state), GET_READY, GET_READY_SECONDS, None), stretch=1)
        prompt["fetches"] = slot
        if state["paused_at"]:
            prompt["withheld"] = True
        state["open"], state["shown"] = [prompt], None
        self.announce(prompt)

    def resume(self, paused_at: int) -> None:
        """Each prompt has the time that it had left."""
        for prompt in waiting(self.state):
            prompt["opened_at"] += self.now - max(paused_at, prompt["opened_at"])
            if prompt.pop("withheld", False):
                self._show_question(request_of(prompt))
            self.announce(prompt)

    def announce(self, prompt: Prompt) -> None:
        state = self.state
        timer = {"promptId": prompt["id"], "timeoutMs": prompt["timeout_ms"]}
        if "held" in prompt or "withheld" in prompt:
            return
        if prompt["request"]["kind"] == "pause":
            self.emit("PAUSE", {**timer, "topic": prompt["request"]["topic"], **views.fetching_view(state, prompt)})
            return
        allowed = views.insiders(state, prompt)
        self.emit("PROMPT", views.prompt_view(state, prompt, inside=True), {"only": allowed} if allowed else None)
        if allowed:
            self.emit("PROMPT", views.prompt_view(state, prompt, inside=False), {"except": allowed})
        if prompt["timeout_ms"] is not None:
            self.emit("TIMER_START", timer | views.reading_view(prompt))

    def readdress(self, was_bot: dict[int, str]) -> None:
        """After players came or went: a captain's prompt follows the role, and stand-ins take over or give way."""
        state = self.state
        for player in state["players"]:
            if player["bot"] != was_bot[player["id"]]:
                player["stand_in"] = bool(player["bot"])
        for prompt in waiting(state):
            players = self._addressed(prompt["request"]["to"])
            moved = players != prompt["players"]
            prompt["players"] = players
            # A bot that was already thinking keeps its time.
            planned = {plan["player"]: plan for plan in prompt["plans"]}
            plans = bots.plan(state, prompt, (state["paused_at"] or self.now) - prompt["opened_at"])
            prompt["plans"] = sorted((planned.get(plan["player"], plan) for plan in plans), key=lambda plan: plan["ms"])
            if moved:
                self.announce(prompt)

    def reply(self, prompt: Prompt, player: int | None, ms: int, **fields: object) -> Json:
        """`ms` is real time; the mode gets it in the rules' time."""
        side = side_of(self.state, player or next(iter(prompt["players"]), None))
        reply = {"player": player, "side": side, "ms": round(ms / prompt["stretch"]), **fields}
        # Noted now: by the time a held verdict or a sealed choice is told, the seat may have changed hands.
        stand_ins = {seat["id"] for seat in self.state["players"] if seat.get("stand_in")}
        if stand_ins and not stand_ins.isdisjoint([player] if player else bots.movers(self.state, prompt)):
            reply["stand_in"] = True
        return reply

    def close(self, prompt: Prompt, reply: Json) -> None:
        prompt["reply"] = reply
        prompt["plans"] = []
        if not waiting(self.state):
            for closed in self.state["open"]:
                self._report(closed, closed["reply"])

    def _new_prompt(self, request: AnyRequest | Request, stretch: float) -> Prompt:
        self.state["prompts_opened"] += 1
        return {
            "id": self.state["prompts_opened"],
            "request": stored(request),
            "players": self._addressed(request.to),
            "opened_at": self.now,
            "timeout_ms": None if request.seconds is None else round(request.seconds * 1000 * stretch),
            "stretch": stretch,
            "plans": [],
            "hands": [],
        }

    def _report(self, prompt: Prompt, reply: Json) -> None:
        who = {"promptId": prompt["id"], "playerId": reply["player"], "side": reply["side"]}
        if reply.get("stand_in"):
            who["byBot"] = True
        real_ms = round(reply["ms"] * prompt["stretch"])
        if reply.get("action"):
            self.emit("ACTION_TAKEN", {**who, "action": reply["action"]})
            return
        match request := request_of(prompt):
            case PauseRequest():
                # What was said just before a "get ready", such as the bids, is about the coming question.
                if "fetches" not in prompt:
                    self.state["feed"] = []
                self.state["shown"] = None
            case BuzzRequest():
                if reply["player"]:
                    self.emit("BUZZ_CONFIRMED", {**who, "timeMs": real_ms})
            case ChooseRequest():
                if reply["choices"] and not views.insiders(self.state, prompt):
                    chosen = [request.options[index] for index in reply["choices"]]
                    self.emit("CHOICE_MADE", {**who, "topic": request.topic, "chosen": chosen})
            case AskRequest():
                if shown := self.state["shown"]:
                    verdict = {
                        **who,
                        "questionNumber": shown["number"],
                        "correct": reply["correct"],
                        "answer": reply.get("text", ""),
                        "timedOut": reply.get("timed_out", False),
                        "timeMs": None if request.hide_time else real_ms,
                        "scores": self.state["scores"],
                        "byBot": self._is_by_bot(prompt, reply),
                    }
                    self.emit("ANSWER_RESULT", verdict)
            case BidRequest() | WriteRequest():
                # The mode decides when to tell these.
                pass
            case _:
                assert_never(request)

    def _is_by_bot(self, prompt: Prompt, reply: Json) -> bool:
        seats = (player_of(self.state, p) for p in ([reply["player"]] if reply["player"] else prompt["players"]))
        return "stand_in" in reply or all(seat["bot"] and not seat.get("stand_in") for seat in seats)

    def _show_question(self, request: AnyRequest | Request) -> None:
        state, shown = self.state, self.state["shown"]
        if request.question is None:
            return
        if shown is None or shown["slot"] != request.question:
            state["questions_shown"] += 1
            shown = {"slot": request.question, "number": state["questions_shown"], "clues": [], "revealed": False}
        is_new, known_clues = shown is not state["shown"], len(shown["clues"])
        state["shown"] = shown
        shown["clues"] = list(request.clues) or shown["clues"]
        question = views.question_view(state) or {}
        payload = {"questionNumber": shown["number"], "question": question}
        if is_new:
            self.emit("QUESTION_DISPLAY", payload)
        for number, text in enumerate(question.get("clues", [])[known_clues:], known_clues + 1):
            self.emit("CLUE_SHOWN", {"questionNumber": shown["number"], "number": number, "text": text})
        if request.topic == "reveal":
            shown["revealed"] = True
            payload = payload | {"question": views.question_view(state)}
            payload |= {"questionId": bank_id(state["cards"][request.question]["card"]), "scores": state["scores"]}
            self.emit("ANSWER_REVEAL", payload | views.solution(state, request.question))

    def _addressed(self, to: Sequence[Who]) -> list[int]:
        return [player for who in to for player in self._resolve(who)]

    def _resolve(self, who: Who) -> list[int]:
        if isinstance(who, int):
            return [who]
        if who == REFEREE:
            return list(filter(None, [self.state["setup"]["referee"]]))
        role, _, side = who.rpartition(":")
        if not role:
            return team(self.state, side)
        players = [player for player in self.state["players"] if player["side"] == side]
        return [min(players, key=_claim_to_captaincy)["id"]]


def _reading_ms(text: str) -> int:
    return min(max(READING_MS_A_CHARACTER * len(text), LEAST_READING_MS), MOST_READING_MS)


def _claim_to_captaincy(player: Player) -> int:
    """A person who is there, then a stand-in, then a person who is away, then a bot."""
    if player["bot"]:
        return 1 if player.get("stand_in") else 3
    return 0 if player["present"] else 2
