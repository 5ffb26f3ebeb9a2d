"""What a mode can wait for, and what it gets back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast, get_args

from games.engine.state import Json, Prompt, RequestKind, Side, StoredRequest

T = TypeVar("T")

DEFAULT_SECONDS = 30
REFEREE = "referee"
# The topic of the wait in which players fetch a picture or a sound.
GET_READY = "get_ready"


def captain(side: Side) -> str:
    """Addresses whoever is captain when the prompt opens; the role can pass on during a game."""
    return f"captain:{side}"


# A player's id, a side (the first of it to reply counts), `captain(side)` or `REFEREE`.
Who = int | str


# Not frozen: every move builds all the requests of its round again, and a frozen dataclass is slower to build.
@dataclass(slots=True)
class BaseRequest:
    """What a mode says of one prompt. A new field needs a plain default, which the prompts already stored will take."""

    kind: ClassVar[RequestKind]

    to: Sequence[Who]
    topic: str
    seconds: float | None
    # The slot of the card that it shows.
    question: int | None
    # Each is the index of one of the question's own clues, or a text that a player wrote.
    clues: Sequence[int | str] = ()
    actions: Sequence[str] = ()


@dataclass(slots=True)
class AskRequest(BaseRequest):
    kind = "ask"

    question: int
    suggestion: str = ""
    hide_time: bool = False
    # Answering counts as buzzing, and a buzz only says that someone is typing.
    buzzable: bool = False
    # The clock starts once there has been time to read the question. Answers count before it does.
    reading: bool = field(default=False, compare=False)
    # A miss costs no more than silence, so a client may send what is left in its field.
    free_miss: bool = field(default=False, compare=False)


@dataclass(slots=True)
class BuzzRequest(BaseRequest):
    kind = "buzz"

    question: int


@dataclass(slots=True)
class ChooseRequest(BaseRequest):
    kind = "choose"

    options: Sequence[Json] = ()
    count: int = 1
    # On a timeout: these indexes, or lots if None.
    default: Sequence[int] | None = None
    # The index that bots take.
    advice: int | None = None


@dataclass(slots=True)
class BidRequest(BaseRequest):
    kind = "bid"

    least: int = 0
    most: int = 0


@dataclass(slots=True)
class WriteRequest(BaseRequest):
    kind = "write"

    # Shows the question's answer to the writer, and refuses a text that gives it away.
    secret: bool = False
    with_answer: bool = False


@dataclass(slots=True)
class PauseRequest(BaseRequest):
    """A wait, which needs no reply."""

    kind = "pause"


# Add a kind here, and mypy names every `match` that must handle it.
AnyRequest = AskRequest | BuzzRequest | ChooseRequest | BidRequest | WriteRequest | PauseRequest
REQUEST_CLASSES: dict[RequestKind, type[AnyRequest]] = {class_.kind: class_ for class_ in get_args(AnyRequest)}
_DEFAULTS = {kind: {each.name: each.default for each in fields(class_)} for kind, class_ in REQUEST_CLASSES.items()}


class Request(NamedTuple):
    """Any kind of prompt, as format 1 wrote it. Stored prompts and fingerprints keep this layout, so never edit it.

    The engine still takes one wherever it takes the class of its `kind`.
    """

    kind: str
    to: tuple[Who, ...]
    topic: str
    seconds: float | None = DEFAULT_SECONDS
    question: int | None = None
    clues: tuple[int | str, ...] = ()
    actions: tuple[str, ...] = ()
    suggestion: str = ""
    hide_time: bool = False
    buzzable: bool = False
    options: tuple[dict[str, Any], ...] = ()
    count: int = 1  # type: ignore[assignment]  # Hides `tuple.count`.
    default: tuple[int, ...] | None = None
    advice: int | None = None
    least: int = 0
    most: int = 0
    secret: bool = False
    with_answer: bool = False


def stored(request: AnyRequest | Request) -> StoredRequest:
    names = request._fields if isinstance(request, Request) else _DEFAULTS[request.kind]
    own = {name: getattr(request, name) for name in names}
    return cast(StoredRequest, {"kind": request.kind, **Request._field_defaults, **own})


def request_of(prompt: Prompt) -> AnyRequest:
    kind = prompt["request"]["kind"]
    defaults = _DEFAULTS[kind]
    values: Iterable[Any] = map(prompt["request"].get, defaults, defaults.values())
    return REQUEST_CLASSES[kind](*values)


@dataclass(frozen=True)
class QuestionHandle:
    """A handle. It says enough to run the rules, and never the answer."""

    slot: int
    clue_points: tuple[int, ...]
    written_by_player: bool


class Theme(str):
    """A theme's slug, as an option of `choose`."""


@dataclass(frozen=True)
class Reply:
    player: int | None
    side: Side
    # In the rules' time: on a clock stretched ×2, four real seconds count as two.
    ms: int
    timed_out: bool = False
    action: str = ""
    # A bot gave it, or let the time run out, in a person's place.
    stand_in: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Answer(Reply):
    correct: bool = False
    text: str = ""
    # Refused by the judge, then accepted by `Table.grant`.
    granted: bool = False

    @property
    def wrong(self) -> bool:
        """An answer was given and refused, as opposed to a silence or an action."""
        return not (self.correct or self.timed_out or self.action)


@dataclass(frozen=True)
class Buzz:
    player: int
    side: Side
    ms: int


@dataclass(frozen=True)
class Choice(Generic[T]):
    # Empty if the time ran out and the default was nothing.
    values: list[T]
    ms: int
    # None if the time ran out.
    player: int | None = None

    @property
    def value(self) -> T:
        return self.values[0]


@dataclass(frozen=True)
class Written(Reply):
    text: str = ""
    question: QuestionHandle | None = None
