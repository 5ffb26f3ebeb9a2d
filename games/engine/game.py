"""The engine's front door: one `QuizGame` takes one command, and leaves a new state and its events."""

import contextlib
from collections.abc import Mapping, Sequence

from games.engine import views
from games.engine.dealer import Bank, reserve
from games.engine.errors import CannotSupply, Illegal
from games.engine.mode import Mode
from games.engine.prompts import buzzer, moves
from games.engine.prompts.moves import Move
from games.engine.prompts.open_prompts import OpenPrompts, QuizEvent
from games.engine.referee import Referee
from games.engine.rounds import Publish, Rounds, no_address
from games.engine.state import Player, Prompt, Setup, Side, State, allowed_ms, no_points, other, sides, waiting
from games.engine.terms import Terms

# A prompt with no clock, or a pause, closes the game after this long.
IDLE_MS = 24 * 3600 * 1000


class QuizGame:
    def __init__(
        self,
        state: State,
        modes: Mapping[str, Mode],
        bank: Bank,
        now: int,
        lags: Mapping[int, int],
        publish: Publish = no_address,
    ) -> None:
        self.state = state
        self.open_prompts = OpenPrompts(state, bank, now, lags)
        self.rounds = Rounds(self.open_prompts, modes, publish)

    def start(self) -> None:
        state, setup = self.state, self.state["setup"]
        modes = self.rounds.modes
        needs = [modes[r["mode"]].needs(Terms(setup, state["players"], r["options"])) for r in setup["rounds"]]
        reservation = reserve(self.open_prompts.dealer.bank, needs, self.open_prompts.dealer.rng())
        if reservation.shortages:
            raise CannotSupply(reservation.shortages)
        state["reserved"], state["stock"] = reservation.rounds, reservation.stock
        rounds = [round_["mode"] for round_ in setup["rounds"]]
        self.open_prompts.emit(
            "GAME_START", {"rounds": rounds, "teams": views.teams_view(state), "scores": state["scores"]}
        )
        self.rounds.begin()

    def play(self, move: Move) -> None:
        if move.type == "REFEREE_SUBMIT":
            Referee(self.rounds, move).act()
        elif move.type == moves.DISPUTED:
            moves.note_dispute(self.state, move)
        else:
            moves.play(self.open_prompts, moves.find_prompt(self.open_prompts, move), move)
        self.rounds.resume_if_answered()

    def tick(self) -> None:
        """Does the one thing that `wake_at` announced."""
        if self.state["paused_at"]:
            self.rounds.end_on_points("idle")
            return
        prompt = min(waiting(self.state), key=_due)
        ms = _due(prompt) - prompt["opened_at"]
        if prompt["plans"] and prompt["plans"][0]["ms"] == ms:
            self._play_for_bot(prompt)
        elif prompt.get("closes_ms") == ms:
            buzzer.decide(self.open_prompts, prompt)
        elif prompt["timeout_ms"] is None:
            self.rounds.end_on_points("idle")
        else:
            moves.time_out(self.open_prompts, prompt)
        self.rounds.resume_if_answered()

    def recover(self, outage_ms: int) -> None:
        """Each open prompt gets its whole time again."""
        if self.state["paused_at"]:
            return
        for prompt in waiting(self.state):
            if prompt["timeout_ms"] is None:
                prompt["opened_at"] += outage_ms
            else:
                prompt["opened_at"] = self.open_prompts.now
                self.open_prompts.announce(prompt)

    def reseat(self, present: Mapping[int, bool], bots: Mapping[int, str]) -> None:
        was_bot = {player["id"]: player["bot"] for player in self.state["players"]}
        for player in self.state["players"]:
            player["present"], player["bot"] = present[player["id"]], bots[player["id"]]
        self.open_prompts.readdress(was_bot)

    def substitute(self, players: Sequence[Player], side: Side, on: int, off: int | None) -> None:
        """Only at half-time, when the round's journal is empty and so names nobody."""
        staying = {player["id"]: player for player in self.state["players"]}
        self.state["players"] = [staying.get(player["id"], player) for player in players]
        change = {"side": side, "playerId": on, "replacedId": off, "teams": views.teams_view(self.state)}
        self.open_prompts.emit("SUBSTITUTION", change)
        self.open_prompts.readdress({player["id"]: player["bot"] for player in self.state["players"]})

    def forfeit(self, side: Side) -> None:
        self.rounds.end("forfeit", other(side) if len(sides(self.state)) > 1 else "")

    @property
    def events(self) -> list[QuizEvent]:
        """What this command caused. A verdict is completed with the points that the mode then gave for it."""
        verdict = None
        for event in self.open_prompts.events:
            if event.type == "ANSWER_RESULT":
                verdict = event.payload
                verdict.update(points=0, awards=[])
            elif event.type == "SCORE_UPDATE" and verdict is not None:
                award = event.payload
                verdict["points"] += award["points"] if award["side"] == verdict["side"] else 0
                verdict["awards"].append({name: award[name] for name in ("side", "points", "reason")})
                verdict["scores"] = award["scores"]
            elif event.type in ("PROMPT", "PAUSE", "ROUND_END"):
                verdict = None
        return self.open_prompts.events

    def _play_for_bot(self, prompt: Prompt) -> None:
        plan = prompt["plans"].pop(0)
        move = Move(plan["type"], plan["player"], plan["payload"], prompt["opened_at"] + plan["ms"])
        # A bot whose move is refused, such as a clue that gives the word away, stays silent.
        with contextlib.suppress(Illegal):
            moves.play(self.open_prompts, prompt, move)


def new_state(setup: Setup, players: Sequence[Player], *, seed: int, stretch: float, now: int) -> State:
    scores = no_points(sorted(player["side"] for player in players))
    return State(
        setup=setup,
        players=list(players),
        seed=seed,
        rolls=0,
        started_at=now,
        stretch=stretch,
        holds_verdicts=setup["referee"] is not None,
        paused_at=None,
        adjustments=dict(scores),
        round=0,
        round_scores=[],
        scores=scores,
        tallies={side: {"right": 0, "wrong": 0, "silent": 0, "answerMs": 0} for side in scores},
        used=[],
        used_answers=[],
        reserved=[],
        prompts_opened=0,
        questions_shown=0,
        journal=[],
        cards=[],
        fingerprint=0,
        open=[],
        shown=None,
        board={},
        feed=[],
        ending=None,
    )


def is_half_time(state: State) -> bool:
    return any(prompt["request"]["topic"] == "half_time" for prompt in waiting(state))


def wake_at(state: State) -> int | None:
    if state["paused_at"]:
        return state["paused_at"] + IDLE_MS
    return min(map(_due, waiting(state)), default=None)


def _due(prompt: Prompt) -> int:
    limit = IDLE_MS if (allowed := allowed_ms(prompt)) is None else allowed
    return prompt["opened_at"] + min(limit, prompt.get("closes_ms", limit), *(plan["ms"] for plan in prompt["plans"]))
