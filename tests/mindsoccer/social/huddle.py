"""The smallest game with teams: a move says whether they may confer, whose turn it is, or the final scores."""

from mindsoccer.live import kinds
from mindsoccer.live.kinds import Kind, Outcome, Shape, Step


class Huddle(Kind):
    slug = "huddle"
    page_template = "live/room.html"
    lobby_template = "live/join_form.html"
    parts = {}

    def title(self, variant):
        return "Huddle"

    def shape(self, variant):
        return Shape(most_per_side=3)

    def start(self, room, seats, now):
        return Step({"confer": True, "turn": []})

    def apply(self, state, command, now):
        if command.type == kinds.FORFEIT:
            return Step(state, outcome=Outcome({}, "B" if command.payload["side"] == "A" else "A"))
        if command.type == "END":
            scores = command.payload
            winner = max(scores, key=scores.get) if len({*scores.values()}) > 1 else ""
            return Step(state, outcome=Outcome(scores, winner))
        return Step(state | command.payload if command.type == "SET" else state)

    def view(self, state, viewer):
        return {}

    def wake_at(self, state):
        return None

    def may_confer(self, state, side):
        return state["confer"]

    def awaited(self, state):
        return state["turn"]

    def challenge_variants(self):
        return ["plain"]


class LongHuddle(Huddle):
    slug = "long"
    claim_after_ms = None
    chats_in_play = True
