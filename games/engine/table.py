"""Everything that a mode can do."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from games.engine.dealer import Dealer
from games.engine.journal import Journal
from games.engine.prompts import bots
from games.engine.prompts.requests import (
    DEFAULT_SECONDS,
    Answer,
    AnyRequest,
    AskRequest,
    BidRequest,
    Buzz,
    BuzzRequest,
    Choice,
    ChooseRequest,
    PauseRequest,
    QuestionHandle,
    Request,
    Theme,
    Who,
    WriteRequest,
    Written,
)
from games.engine.state import Audience, Json, Scores, Side, State, no_points, other
from games.engine.terms import Terms
from games.questions.cards import Want

T = TypeVar("T")
Clues = tuple[int | str, ...]

REVEAL_SECONDS = 5


@dataclass(slots=True)
class PendingPrompt(Generic[T]):
    """A prompt that opens when it is awaited, alone or through `Table.together`."""

    table: "Table"
    request: AnyRequest | Request
    decode: Callable[[Json], T]

    def __await__(self) -> Generator[Any, None, T]:
        return self.decode((yield from self.table.journal.replies([self.request]).__await__())[0])


class Table:
    def __init__(self, state: State, dealer: Dealer, emit: Callable[[str, Json, Audience], None]) -> None:
        self.terms = Terms(state["setup"], state["players"], state["setup"]["rounds"][state["round"]]["options"])
        self.sides = self.terms.sides
        self.points = no_points(self.sides)
        # By id, as text. They go to whoever has answered the open question for that side.
        self.player_points: dict[str, int] = {}
        self._answerers: dict[Side, int | None] = {}
        self.journal = Journal(state["journal"])
        self._state, self._dealer, self._emit = state, dealer, emit
        self._board: Json = {"marks": {side: [] for side in self.sides}}
        self._latest_answer: Json = {}
        state["board"] = self._board

    # The state of play

    other = staticmethod(other)

    @property
    def scores(self) -> Scores:
        """The match's running score. Rules read it through `standing`, since the referee can adjust it."""
        parts = [*self._state["round_scores"], self._state["adjustments"], self.points]
        return {side: sum(part[side] for part in parts) for side in self.points}

    async def standing(self) -> Scores:
        return self.journal.recall("standing", lambda: self.scores)

    async def order(self) -> list[Side]:
        """The sides, the leading one first; by lot when they are level."""
        scores = await self.standing()
        return sorted(await self.shuffled(self.sides), key=lambda side: -scores[side])

    async def is_refereed(self) -> bool:
        """Whether there is a referee to ask for a ruling."""
        named = bool(self.terms.setup["referee"])
        if not named or self.terms.revision < 2:
            return named
        return self.journal.recall("refereed", lambda: not self._state.get("referee_gone"))

    async def shuffled(self, items: Sequence[T]) -> list[T]:
        size = len(items)
        order = self.journal.recall(("shuffle", size), lambda: self._dealer.rng().sample(range(size), size))
        return [items[index] for index in order]

    # Questions

    async def draw(self, *wants: Want) -> QuestionHandle:
        """A question of the first kind that the bank can supply."""
        return self._handle(self.journal.recall(wants, lambda: self._dealer.deal(wants or [Want()])))

    async def has(self, want: Want, count: int) -> bool:
        return self.journal.recall((want, count), lambda: self._dealer.has(want, count))

    async def themes(self, count: int) -> list[Theme]:
        """Those that have `count` questions to spare."""
        return [Theme(slug) for slug in self.journal.recall(("themes", count), lambda: self._dealer.themes(count))]

    async def house_guess(self, question: QuestionHandle) -> str:
        """What a club-level bot would answer, rightly or not."""
        card = self._state["cards"][question.slot]["card"]
        return self.journal.recall(("guess", question.slot), lambda: bots.house_guess(card, self._dealer.rng()))

    # The five prompts

    def ask(
        self,
        who: Who,
        question: QuestionHandle,
        *,
        seconds: float | None = DEFAULT_SECONDS,
        clues: Clues = (),
        actions: tuple[str, ...] = (),
        suggestion: str = "",
        hide_time: bool = False,
        buzzable: bool = False,
        reading: bool = False,
        costly_miss: bool = False,
    ) -> PendingPrompt[Answer]:
        """Set `costly_miss` where a wrong answer costs more than silence, or pages will send unfinished answers."""
        request = AskRequest(
            (who,),
            "answer",
            seconds,
            question.slot,
            clues,
            actions,
            suggestion,
            hide_time,
            buzzable,
            reading,
            not costly_miss,
        )
        return PendingPrompt(self, request, lambda reply: self._marked(reply, who))

    def buzz(
        self,
        who: Sequence[Who],
        question: QuestionHandle,
        *,
        seconds: float = DEFAULT_SECONDS,
        clues: Clues = (),
        actions: tuple[str, ...] = (),
    ) -> PendingPrompt[Buzz | None]:
        request = BuzzRequest(tuple(who), "buzz", seconds, question.slot, clues, actions)
        return PendingPrompt(self, request, lambda r: Buzz(r["player"], r["side"], r["ms"]) if r["player"] else None)

    def choose(
        self,
        who: Who,
        topic: str,
        values: Sequence[T],
        *,
        count: int = 1,
        seconds: float = DEFAULT_SECONDS,
        default: Sequence[T] | None = None,
        advice: T | None = None,
        about: QuestionHandle | None = None,
        show: str = "text",
    ) -> PendingPrompt[Choice[T]]:
        """Values are players, themes, words or questions. `show` is how much of a question: teaser, text or answer."""
        request = ChooseRequest(
            (who,),
            topic,
            seconds,
            about.slot if about else None,
            options=tuple(_option(value, show) for value in values),
            count=count,
            default=None if default is None else tuple(values.index(value) for value in default),
            advice=None if advice is None else values.index(advice),
        )
        return PendingPrompt(self, request, lambda r: Choice([values[i] for i in r["choices"]], r["ms"], r["player"]))

    def bid(self, who: Who, *, least: int, most: int) -> PendingPrompt[int]:
        request = BidRequest((who,), "bid", DEFAULT_SECONDS, None, least=least, most=most)
        return PendingPrompt(self, request, lambda reply: reply["amount"])

    def write(
        self,
        who: Who,
        topic: str,
        about: QuestionHandle | None = None,
        *,
        seconds: float = DEFAULT_SECONDS,
        clues: Clues = (),
        actions: tuple[str, ...] = (),
        secret: bool = False,
        with_answer: bool = False,
    ) -> PendingPrompt[Written]:
        def decode(reply: Json) -> Written:
            slot = reply.get("question")
            return Written(**{**reply, "question": None if slot is None else self._handle(slot)})

        request = WriteRequest(
            (who,), topic, seconds, about.slot if about else None, clues, actions, secret, with_answer
        )
        return PendingPrompt(self, request, decode)

    async def together(self, *pending: PendingPrompt[T]) -> list[T]:
        """Opens the prompts at once. Nobody learns another's reply until all have closed."""
        replies = await self.journal.replies([one.request for one in pending]) if pending else []
        return [one.decode(reply) for one, reply in zip(pending, replies, strict=True)]

    # Waits

    async def reveal(self, question: QuestionHandle, *, seconds: float = REVEAL_SECONDS) -> None:
        """Shows the answer to everyone. Call it only once nobody can still answer."""
        await self.journal.replies([PauseRequest(self.sides, "reveal", seconds, question.slot)])
        self._answerers.clear()

    async def pause(self, topic: str = "beat", *, seconds: float = 4) -> None:
        await self.journal.replies([PauseRequest(self.sides, topic, seconds, None)])

    # Effects

    def award(self, side: Side, points: int, reason: str = "answer", *, to_team: bool = False) -> None:
        """Points given `to_team`, or after the question's reveal, are no single player's."""
        if points:
            self.points[side] += points
            if not to_team and (player := self._answerers.get(side)):
                self.player_points[str(player)] = self.player_points.get(str(player), 0) + points
            self.journal.note_award(side, points)
            self._announce("SCORE_UPDATE", {"side": side, "points": points, "reason": reason})

    def grant(self) -> None:
        """The latest answer was refused, and counts as right after all. Its points are for the mode to award."""
        self._latest_answer["granted"] = True
        self._board["marks"][self._latest_answer["side"]][-1] = "right"

    def tell(self, note: str, *, only: Side = "", **facts: Any) -> None:
        """Something for the commentary and the replay; with `only`, for one side alone."""
        audience = {"only": self.terms.players(only)} if only else None
        self._announce("NOTE", {"note": note, **facts}, audience)

    def show(self, **facts: Any) -> None:
        """Updates the board, from which the mode's picture is drawn. Everyone sees it."""
        self._board.update(facts)

    def _announce(self, type_: str, payload: Json, audience: Audience = None) -> None:
        if self.journal.caught_up:
            self._emit(type_, {**payload, "scores": self.scores}, audience)

    def _handle(self, slot: int) -> QuestionHandle:
        card = self._state["cards"][slot]["card"]
        return QuestionHandle(slot, tuple(clue["points"] for clue in card["clues"]), card["id"] is None)

    def _marked(self, reply: Json, asked: Who) -> Answer:
        answer, self._latest_answer = Answer(**reply), reply
        # Someone who buzzes and stays silent loses those points too.
        player = reply["player"] or (asked if isinstance(asked, int) else None)
        self._answerers[answer.side] = None if reply.get("stand_in") else player
        self._board["marks"][answer.side].append("right" if answer.correct else "wrong" if answer.wrong else "silent")
        return answer


def _option(value: object, show: str) -> Json:
    match value:
        case QuestionHandle():
            return {"card": value.slot, "show": show}
        case Theme():
            return {"theme": str(value)}
        case int():
            return {"player": value}
    return {"word": value}
