"""The JSON that a quiz room stores. It holds answers, so it never leaves the server: see `views`."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from games.questions.cards import Card

Side = str
Scores = dict[Side, int]
Json = dict[str, Any]
Audience = dict[str, list[int]] | None

TWO_SIDES = ("A", "B")


class RoundSetup(TypedDict):
    mode: str
    options: Json


class Setup(TypedDict):
    """Fixed when the game starts."""

    rounds: list[RoundSetup]
    is_match: bool
    # The index of the round that follows half-time; 0 for none.
    half_time: int
    language: str
    # The room's country, for players who state none. ISO 3166 alpha-3, like every country here.
    country: str
    # Whether the room chose its themes or its own set of questions.
    narrowed: bool
    ranked: bool
    paid: bool
    needs_winner: bool
    referee: int | None
    # `terms.REVISION` when the game started. Format 1 has none, and is revision 1.
    revision: NotRequired[int]
    # Whether a team has substitutes, for whom half-time is longer.
    benches: NotRequired[bool]


class Player(TypedDict):
    id: int
    side: Side
    country: str
    # The level of the bot that plays this seat, its own or a stand-in; empty for a person.
    bot: str
    present: bool
    # Whether that bot plays for a person who has left.
    stand_in: NotRequired[bool]


class DealtCard(TypedDict):
    card: Card
    # What was asked of the bank, so that a voided question can be replaced by its like.
    want: Json
    # Players have been given the time to fetch its picture or sound.
    fetched: NotRequired[bool]


class JournalEntry(TypedDict):
    """One outcome that the running round has consumed: a draw, a lot, or the replies to a group of prompts."""

    fingerprint: int
    outcome: Any
    # The card that these prompts showed.
    question: NotRequired[int]


class BotPlan(TypedDict):
    """A bot's coming move, `ms` after its prompt opened."""

    ms: int
    player: int
    type: str
    payload: Json


RequestKind = Literal["ask", "buzz", "choose", "bid", "write", "pause"]


class StoredRequest(TypedDict):
    """What every kind has. The fields of one kind are read through `requests.request_of`, which gives its class."""

    kind: RequestKind
    to: list[int | str]
    topic: str
    seconds: float | None
    question: int | None
    clues: list[int | str]
    actions: list[str]


class Prompt(TypedDict):
    id: int
    request: StoredRequest
    players: list[int]
    # Every other time of a prompt counts from this one, so a pause or an outage moves it alone.
    opened_at: int
    timeout_ms: int | None
    # The time to read the question, which comes before `timeout_ms`.
    reading_ms: NotRequired[int]
    stretch: float
    plans: list[BotPlan]
    # Who has buzzed and when, net of lag; for a pause, who wants to move on.
    hands: list[tuple[int, int]]
    # When a buzzed prompt closes, and when false starters may buzz again.
    closes_ms: NotRequired[int]
    locks: NotRequired[dict[str, int]]
    # A verdict that waits for the referee.
    held: NotRequired[Json]
    # Opened during the referee's pause, and shown only at its end.
    withheld: NotRequired[bool]
    # Of a "get ready" wait: the card whose file players fetch. The journal never holds such a wait.
    fetches: NotRequired[int]
    reply: NotRequired[Json]


class ShownQuestion(TypedDict):
    """The question on screen."""

    slot: int
    number: int
    clues: list[int | str]
    revealed: bool
    # Who has said "I was right", and of which answer.
    disputes: NotRequired[list[tuple[int, str]]]


class FeedItem(TypedDict):
    type: str
    payload: Json
    audience: Audience


class Tally(TypedDict):
    right: int
    wrong: int
    silent: int
    answerMs: int
    # A stand-in's answers are not the team's own, and are counted here alone.
    standInAsked: NotRequired[int]
    standInRight: NotRequired[int]


class PlayerTally(TypedDict):
    side: Side
    answers: int
    right: int
    points: int


class State(TypedDict):
    setup: Setup
    players: list[Player]
    seed: int
    rolls: int
    started_at: int

    # The referee's controls.
    stretch: float
    holds_verdicts: bool
    paused_at: int | None
    adjustments: Scores
    # Whether they have been away for long enough that nothing should wait for their ruling.
    referee_gone: NotRequired[bool]

    # Carried from round to round.
    round: int
    round_scores: list[Scores]
    scores: Scores
    tallies: dict[Side, Tally]
    # By id, as text, for everyone who has played. The running round's points are apart, since a void can undo them.
    player_tallies: NotRequired[dict[str, PlayerTally]]
    player_points: NotRequired[dict[str, int]]
    used: list[int]
    used_answers: list[int]
    # For each round to come, the questions that earlier rounds may not draw.
    reserved: list[list[int]]
    # The same questions by round and kind, ready to deal. Without it, each draw searches the bank.
    stock: NotRequired[dict[str, list[int]]]
    prompts_opened: int
    questions_shown: int

    # The running round.
    journal: list[JournalEntry]
    cards: list[DealtCard]
    fingerprint: int
    open: list[Prompt]
    shown: ShownQuestion | None
    board: Json
    # What has happened since the last pause, for the screen.
    feed: list[FeedItem]

    ending: Json | None


def no_points(playing: Iterable[Side] = ()) -> Scores:
    """Clients are promised a score for each of `TWO_SIDES`, even in a game that has one."""
    return dict.fromkeys([*TWO_SIDES, *playing], 0)


def other(side: Side) -> Side:
    """The rival, in a rule that is about two sides."""
    first, second = TWO_SIDES
    return second if side == first else first


def leader(scores: Scores) -> Side:
    """The side that is alone in front; empty if the best are level."""
    most = max(scores.values())
    best = [side for side, points in scores.items() if points == most]
    return best[0] if len(best) == 1 else ""


def team(state: State, side: Side) -> list[int]:
    return [player["id"] for player in state["players"] if player["side"] == side]


def player_of(state: State, player_id: int) -> Player:
    return next(player for player in state["players"] if player["id"] == player_id)


def side_of(state: State, player_id: int | None) -> Side:
    return next((player["side"] for player in state["players"] if player["id"] == player_id), "")


def sides(state: State) -> tuple[Side, ...]:
    return tuple(sorted({player["side"] for player in state["players"]}))


def waiting(state: State) -> list[Prompt]:
    return [prompt for prompt in state["open"] if "reply" not in prompt]


def allowed_ms(prompt: Prompt) -> int | None:
    """From its opening to its deadline."""
    return None if prompt["timeout_ms"] is None else prompt.get("reading_ms", 0) + prompt["timeout_ms"]


def deadline(prompt: Prompt) -> int | None:
    return None if (allowed := allowed_ms(prompt)) is None else prompt["opened_at"] + allowed
