"""Runs the current round up to its next prompt, moves on to the next round, and ends the game."""

from collections.abc import Callable, Mapping

from games.engine import scorers, views
from games.engine.dealer import BankExhausted
from games.engine.journal import RulesChanged, Suspension
from games.engine.mode import Mode
from games.engine.prompts.open_prompts import OpenPrompts
from games.engine.state import Json, Side, State, Tally, leader, sides, waiting
from games.engine.table import Table
from games.questions.cards import Card

SUDDEN_DEATH = "sudden_death"
HALF_TIME_SECONDS = 30
HALF_TIME_WITH_BENCHES_SECONDS = 60
# In a match the rules are read between rounds; a single mode's were read in the lobby.
INTRO_SECONDS = 15
COUNTDOWN_SECONDS = 3

# Makes a card's picture or sound available to the room, and gives its address there.
Publish = Callable[[Card], str]


def no_address(card: Card) -> str:
    return ""


class Rounds:
    def __init__(self, desk: OpenPrompts, modes: Mapping[str, Mode], publish: Publish = no_address) -> None:
        self.open_prompts, self.state, self.modes, self.publish = desk, desk.state, modes, publish

    def begin(self) -> None:
        state = self.state
        self._clear()
        round_ = state["setup"]["rounds"][state["round"]]
        if state["round"] and state["round"] == state["setup"]["half_time"]:
            self.open_prompts.emit("HALF_TIME", {"scores": state["scores"]})
        start = {"round": state["round"] + 1, **round_, "teams": views.teams_view(state), "scores": state["scores"]}
        self.open_prompts.emit("ROUND_START", start)
        self.advance()

    def resume_if_answered(self) -> None:
        state = self.state
        if not state["open"] or waiting(state):
            return
        if "fetches" in state["open"][0]:
            self.advance(quietly=True)
        else:
            replies = [prompt["reply"] for prompt in state["open"]]
            state["journal"].append({"fingerprint": state["fingerprint"], "outcome": replies})
            if (slot := state["open"][0]["request"]["question"]) is not None:
                state["journal"][-1]["question"] = slot
            self.advance()

    def advance(self, *, quietly: bool = False) -> None:
        """`quietly` is for a journal that has not grown, whose last effects have been announced already."""
        state = self.state
        table = Table(state, self.open_prompts.dealer, (lambda *event: None) if quietly else self.open_prompts.emit)
        try:
            suspension = self.rebuild(table)
        except RulesChanged:
            self._clear()
            state["scores"] = Table(state, self.open_prompts.dealer, self.open_prompts.emit).scores
            self.open_prompts.emit("ROUND_RESTARTED", {"round": state["round"] + 1, "scores": state["scores"]})
            self.advance()
            return
        except BankExhausted:
            self.open_prompts.emit("NOTE", {"note": "bank_exhausted", "scores": table.scores})
            suspension = None
        state["scores"], state["player_points"] = table.scores, table.player_points
        if suspension:
            state["fingerprint"] = suspension.fingerprint
            self._open(suspension)
        else:
            self._end_round(table)

    def rebuild(self, table: Table) -> Suspension | None:
        return table.journal.run(self._play(table))

    def end(self, reason: str, winner: Side = "") -> None:
        state = self.state
        self._tally()
        stats = {side: _stats(state["tallies"][side]) for side in sides(state)}
        duration = self.open_prompts.now - state["started_at"]
        ending: Json = {"winner": winner or None, "reason": reason, "stats": stats, "durationMs": duration}
        state["ending"] = ending
        ending["players"] = scorers.table_of(state)
        state["open"], state["shown"], state["paused_at"] = [], None, None
        self.open_prompts.emit("GAME_END", {"scores": state["scores"], **ending})

    def end_on_points(self, reason: str = "played") -> None:
        state = self.state
        if len(sides(state)) == 1:
            self.end(reason)
        elif winner := _leader(state):
            self.end(reason, winner)
        elif state["setup"]["needs_winner"]:
            self.end("lots", self.open_prompts.dealer.rng().choice(sides(state)))
        else:
            self.end(reason)

    def _open(self, suspension: Suspension) -> None:
        """A picture or a sound is fetched first. The mode knows nothing of that wait, and then asks again."""
        cards = self.state["cards"]
        for card in (dealt["card"] for dealt in cards):
            if "media" in card and "url" not in card["media"]:
                card["media"]["url"] = self.publish(card)
        slot = suspension.requests[0].question
        if slot is None or "media" not in cards[slot]["card"] or "fetched" in cards[slot]:
            self.open_prompts.open(suspension.requests)
        else:
            cards[slot]["fetched"] = True
            self.open_prompts.get_ready(slot)

    async def _play(self, table: Table) -> None:
        setup, index = self.state["setup"], self.state["round"]
        if index and index == setup["half_time"]:
            seconds = HALF_TIME_WITH_BENCHES_SECONDS if setup.get("benches") else HALF_TIME_SECONDS
            await table.pause("half_time", seconds=seconds)
        await table.pause("intro", seconds=INTRO_SECONDS if setup["is_match"] or index else COUNTDOWN_SECONDS)
        await self.modes[setup["rounds"][index]["mode"]].play(table)

    def _end_round(self, table: Table) -> None:
        state, setup = self.state, self.state["setup"]
        mode = setup["rounds"][state["round"]]["mode"]
        state["round_scores"].append(table.points)
        end = {"round": state["round"] + 1, "mode": mode, "points": table.points, "scores": state["scores"]}
        self.open_prompts.emit("ROUND_END", end)
        if state["round"] + 1 == len(setup["rounds"]):
            # A Duel on its own has had its sudden death already.
            settled = mode == SUDDEN_DEATH or (mode == "duel" and not setup["is_match"])
            if settled or _leader(state) or not (setup["is_match"] or setup["needs_winner"]):
                self.end_on_points()
                return
            setup["rounds"].append({"mode": SUDDEN_DEATH, "options": {}})
        self._tally()
        if state["round"] + 1 < len(state["reserved"]):
            state["reserved"][state["round"]] = []
        state["round"] += 1
        self.begin()

    def _tally(self) -> None:
        """From the journal, which has lost whatever the referee voided."""
        for entry in self.state["journal"]:
            for reply in entry["outcome"] if "question" in entry else ():
                if "correct" in reply or reply.get("action") == "pass":
                    _count(self.state["tallies"][reply["side"]], reply)
        scorers.count_round(self.state)
        self.state["journal"] = []

    def _clear(self) -> None:
        self.state.update({"journal": [], "cards": [], "open": [], "shown": None, "board": {}})


def _leader(state: State) -> Side:
    return leader({side: state["scores"][side] for side in sides(state)})


def _count(tally: Tally, reply: Json) -> None:
    right = bool(reply.get("correct") or reply.get("granted"))
    if reply.get("stand_in"):
        tally["standInAsked"] = tally.get("standInAsked", 0) + 1
        tally["standInRight"] = tally.get("standInRight", 0) + right
    else:
        tally["silent" if "text" not in reply else "right" if right else "wrong"] += 1
        tally["answerMs"] += reply["ms"]


def _stats(tally: Tally) -> Json:
    asked = tally["right"] + tally["wrong"] + tally["silent"]
    rate = round(100 * tally["right"] / asked) if asked else 0
    return {**tally, "asked": asked, "successRate": rate, "meanMs": tally["answerMs"] // asked if asked else 0}
