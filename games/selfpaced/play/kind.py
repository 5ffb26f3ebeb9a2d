"""The quiz's engine and page, for one player who comes and goes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import game as engine
from games.engine.state import Setup, State, waiting
from games.marking.points import net_of_lag
from games.modes import ROUNDS
from games.rooms.kind import QuizPresentation, QuizRules
from games.rooms.variants import setup_of
from games.selfpaced.models import KIND, QuestionList
from games.selfpaced.play import attempts
from games.selfpaced.play.attempts import LIST, NEW_END, SIDE
from games.selfpaced.play.lists import ListBank
from mindsoccer import clock
from mindsoccer.live import kinds
from mindsoccer.live.kinds import Command, Shape, Step
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.events import events_of

# In the state, beside the engine's own keys: when the game is stopped.
ENDS_AT = "ends_at"


class SelfPaced(QuizRules, QuizPresentation, kinds.Kind):
    slug = KIND
    label = ""
    takes_referee = False
    private_variants = (QuestionList.Use.HOMEWORK, QuestionList.Use.REVISION)
    page_template = "selfpaced/room.html"
    lobby_template = "selfpaced/lobby.html"
    sealed_template = "selfpaced/sealed.html"
    sealed_reason = gettext_lazy("Only its player can see this game, so that nobody learns the answers before playing.")
    resign_warning = gettext_lazy(
        "This ends your try for good, with the answers given so far. To go on later, leave the page between two "
        "questions instead. Give up?"
    )

    def shape(self, variant: str) -> Shape:
        return Shape((SIDE,))

    def title(self, variant: str) -> str:
        return _(ROUNDS[variant].name)

    def summary(self, variant: str) -> str:
        return _(ROUNDS[variant].summary)

    def offers_rematch(self, room: Room) -> bool:
        return False

    def set_up(self, room: Room) -> Setup:
        setup = setup_of(ROUNDS[room.variant], room.options)
        setup["rounds"][0]["options"] = {"seconds": [], "reveals": False}
        if questions := _list_of(room):
            clocks = [questions.seconds and card.get("seconds", questions.seconds) for card in questions.cards]
            setup["rounds"][0]["options"] = {"seconds": clocks, "reveals": questions.answers_at_once}
        return setup

    def bank(self, state: State, room: Room, seats: Sequence[Seat]) -> ListBank:
        return ListBank(room.options[LIST])

    def start(self, room: Room, seats: Sequence[Seat], now: int) -> Step:
        step, questions = super().start(room, seats, now), _list_of(room)
        step.state[ENDS_AT] = clock.to_ms(attempts.ends_at(questions)) if questions else now
        return step

    def apply(self, state: kinds.State, command: Command, now: int) -> Step:
        step = super().apply(state, command, now)
        if step.outcome is None:
            return step
        stored = [(event.type, event.payload) for event in events_of(command.room.pk)]
        attempts.record(command.room, [*stored, *((event.type, event.payload) for event in step.events)])
        # A profile adds up the points of all quizzes, and these are on a scale a hundred times the modes'.
        shares = {player: share._replace(points=0) for player, share in step.outcome.shares.items()}
        return replace(step, outcome=replace(step.outcome, shares=shares))

    def carry_out(self, game: engine.QuizGame, command: Command) -> None:
        state, (seat,) = cast(kinds.State, game.state), command.seats
        if command.type == NEW_END:
            state[ENDS_AT] = command.payload["at"]
        elif command.type == kinds.TICK and self.wake_at(state) == state[ENDS_AT]:
            game.rounds.end("closed")
        elif command.type == "ANSWER_SUBMIT":
            super().carry_out(game, replace(command, at=net_of_lag(command.at, seat.lag_ms)))
        else:
            was_held = _waits_for_player(game.state)
            super().carry_out(game, command)
            if was_held and command.type == kinds.SEATS and seat.connection:
                # They get the whole pause again, so that no question opens before they can see it.
                game.recover(0)

    def wake_at(self, state: kinds.State) -> int | None:
        game, end = cast(State, state), int(state[ENDS_AT])
        if game["ending"]:
            return None
        if _waits_for_player(game) or waiting(game)[0]["timeout_ms"] is None:
            return end
        return min(engine.wake_at(game) or end, end)


def _list_of(room: Room) -> QuestionList | None:
    return QuestionList.objects.filter(pk=room.options[LIST]).first()


def _waits_for_player(state: State) -> bool:
    """A question's clock runs without them, and so does the last pause. Any other pause waits."""
    is_pause = waiting(state)[0]["request"]["kind"] == "pause"
    has_more = len(state["board"]["marks"][SIDE]) < len(state["setup"]["rounds"][0]["options"]["seconds"])
    return is_pause and has_more and not state["players"][0]["present"]
