"""What a game gives `live` in order to be played in rooms."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer

State = dict[str, Any]
# From the context of a room's page, all that one part's template needs; None if the part is empty.
Facts = Callable[[dict[str, Any]], dict[str, Any] | None]

# Commands that `live` itself sends. Clients cannot: their types must be in upper case.
TICK = "tick"  # `wake_at` has come: settle whatever was due by `command.at`.
OUTAGE = "outage"  # The server was down for `payload["ms"]`, which is negative if its clock was set back.
SEATS = "seats"  # Someone came or went, or a bot stands in.
SUBSTITUTION = "substitution"  # On `payload["side"]`, the player `on` replaces `off`, who may be None.
FORFEIT = "forfeit"  # `payload["side"]` gives up. The step must end the game, unless two sides are left.
CARRY_ON = "carry_on"  # The referee is gone: end their pause, and stop waiting for their rulings.
NEW_REFEREE = "new_referee"  # `room.referee_id` has changed.
THOUGHT = "thought"  # `payload` is what `think` returned, and the room has not changed since. It may be finished.


@dataclass(frozen=True)
class Command:
    type: str
    room: Room
    seats: Sequence[Seat]
    # When it reached the server, which may be a little before the room's lock was won.
    at: int
    actor: int | None = None
    prompt_id: int | None = None
    payload: dict[str, Any] = field(default_factory=dict)


# A room's option: answers are picked rather than typed.
TAP_TO_ANSWER = "tap_to_answer"


class NewEvent(NamedTuple):
    type: str
    payload: dict[str, Any]
    audience: dict[str, list[int]] | None = None


class Share(NamedTuple):
    """What one player did for their side."""

    answers: int = 0
    right_answers: int = 0
    points: int = 0


@dataclass(frozen=True)
class Outcome:
    scores: dict[str, int]
    # Empty for a draw, and when there is one side.
    winner: str = ""
    # The loser let the game go, as by running out of time.
    forfeit: bool = False
    # By side, from 1, for a game whose order is not just the winner and then the scores. A side left out is last.
    ranks: Mapping[str, int] = field(default_factory=dict)
    # By player.
    shares: Mapping[int, Share] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    state: State
    events: Sequence[NewEvent] = ()
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Shape:
    # One letter each.
    sides: tuple[str, ...] = ("A", "B")
    most_per_side: int = 1


class Rules(ABC):
    """How a game is played: who takes part, and how its state changes."""

    # The number of the state's layout. A kind that raises it writes `upgrade`.
    schema = 1
    # How long a whole side must be gone before the others may claim the win. None for games that last days.
    claim_after_ms: int | None = 60_000
    takes_referee = False

    @property
    def lasts_days(self) -> bool:
        return self.claim_after_ms is None

    @abstractmethod
    def shape(self, variant: str) -> Shape: ...

    @abstractmethod
    def start(self, room: Room, seats: Sequence[Seat], now: int) -> Step: ...

    @abstractmethod
    def apply(self, state: State, command: Command, now: int) -> Step:
        """Runs with the room locked. It may change `state` in place, and raises `Refused` to change nothing."""

    @abstractmethod
    def wake_at(self, state: State) -> int | None: ...

    def upgrade(self, state: State, schema: int) -> State | None:
        """A state of layout `schema` in layout `schema + 1`; None if the kind reads it as it is.

        It runs whenever an older room is loaded, until the room's next change stores the result, so it must be pure.
        """
        return None

    def think_at(self, state: State) -> int | None:
        """When the state wants `think` to be called. It is asked again until the answer is None."""
        return None

    def think(self, room: Snapshot) -> dict[str, Any]:
        """Slow work, such as a bot's search. It holds no lock, may run twice, and must write nothing."""
        raise NotImplementedError

    def paused_at(self, state: State) -> int | None:
        """When the pause under way began. Players' absence is not counted during it."""
        return None

    def waits_for_referee(self, state: State) -> bool:
        """Whether `CARRY_ON` would change anything."""
        return False

    def may_substitute(self, state: State) -> bool:
        """Whether a team may change its line-up just now."""
        return False

    def may_confer(self, state: State, side: str) -> bool:
        """Whether the rules let team-mates talk just now."""
        return True

    def awaited(self, state: State) -> Collection[int]:
        """In a game that lasts days, the ids of those whose turn it is. While away, they are told in their inbox."""
        return ()

    def is_turn_of(self, state: State, user_id: int) -> bool:
        """In a game that lasts days, whether the home page says that it is this player's turn."""
        return user_id in self.awaited(state)


class Presentation(ABC):
    """What people and programs see of a game."""

    # The game's name on leaderboards and profiles. A kind with none has no leaderboard.
    label: StrOrPromise = ""
    # Extends `live/room.html`, and places each of `parts` with `{% part "name" %}`.
    page_template: str
    # Name and template of each region that the socket keeps up to date once the game has begun.
    parts: dict[str, str]
    # A part named here is drawn only when its facts are new, so its template must read nothing else. The others get
    # the page's whole context, and are drawn at every version.
    facts: Mapping[str, Facts] = {}
    # The rules and options, shown in the lobby.
    lobby_template: str
    # What someone with no part in a sealed room gets in place of its page, and why, if no tournament sealed it.
    sealed_template = "live/sealed.html"
    sealed_reason: StrOrPromise = ""
    # Whether the chat between all its players stays open during play, and not only before and after.
    chats_in_play = False
    # Asked before giving up, where there is more to say than that it ends the game.
    resign_warning: StrOrPromise = ""
    # Those whose games are on no profile, and in a history only for its owner.
    private_variants: Sequence[str] = ()

    @abstractmethod
    def title(self, variant: str) -> str: ...

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        """What this viewer may see, built from an allow-list. Pages and the API both show it."""

    def summary(self, variant: str) -> str:
        """One line on how it is played, for a player who chooses among variants."""
        return ""

    def occasion(self, room: Room) -> str:
        """What a room is played for, if more than practice, for lists. It must not read the state."""
        return ""

    def present(self, payload: dict[str, Any], room: Snapshot) -> dict[str, Any]:
        """A stored payload as a client gets it: the place to add names, which events never hold."""
        return payload

    def countdown(self, state: State) -> int | None:
        """The deadline that `TIMER_TICK` counts down to."""
        return None


class Matchmaking:
    """How players are brought together, and what their games count for. All of it is optional."""

    has_solo_board = False
    # Whether games that are not ranked can move ratings too: see `is_rated`.
    rates_friendly_games = False

    def quick_variants(self) -> Sequence[str]:
        """The variants that quick play offers. It finds one player for each of their sides."""
        return ()

    def quick_options(self, variant: str, language: str) -> dict[str, Any]:
        """The options of a quick game, for a player who reads "fr" or "en". Only equal options are paired.

        It raises `Refused` if no such game could start.
        """
        return {}

    def tap_variants(self) -> Sequence[str]:
        """The variants that take `TAP_TO_ANSWER`. Such games are paired apart, and have their own solo board."""
        return ()

    def challenge_variants(self) -> Sequence[str]:
        """The variants to which a friend can be challenged. They are played with `quick_options`."""
        return self.quick_variants()

    def bracket_variants(self) -> Sequence[str]:
        """The variants in which a tournament's matches can be played."""
        return self.challenge_variants()

    def bracket_options(self, variant: str, language: str) -> dict[str, Any]:
        """The options of a tournament's match, in "fr" or "en". It never refuses: a drawn match is owed its room."""
        return {}

    def require_playable(self, variant: str, options: dict[str, Any]) -> None:
        """Raises `Refused` if no game could start on these terms just now."""
        return

    def offers_rematch(self, room: Room) -> bool:
        """A tournament's match is played once, on terms that are the tournament's."""
        return not room.is_bracket_match

    def check_rematch(self, room: Room, user: User) -> None:
        """Raises `Refused` if this player may not open a room on the same terms. They may still join one."""
        return

    def is_rated(self, room: Room) -> bool:
        """Whether this game moves ratings, provided that all its players have accounts."""
        return room.ranked

    def earns_solo_points(self, room: Room) -> bool:
        """Whether this one-sided game was played on the same terms as everyone else's."""
        return self.has_solo_board


class Kind(Rules, Presentation, Matchmaking):
    """A game, as it is registered. Code that uses one asks for the part that it needs."""

    slug: str


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    _kinds[kind.slug] = kind


def kind_of(slug: str) -> Kind:
    return _kinds[slug]


def rules_of(slug: str) -> Rules:
    return _kinds[slug]


def presentation_of(slug: str) -> Presentation:
    return _kinds[slug]


def matchmaking_of(slug: str) -> Matchmaking:
    return _kinds[slug]


def all_kinds() -> dict[str, Kind]:
    return dict(_kinds)


def upgrade_state(room: Room) -> None:
    """In memory only."""
    kind = _kinds.get(room.kind)
    while kind and 0 < room.schema < kind.schema and (state := kind.upgrade(room.state, room.schema)) is not None:
        room.state, room.schema = state, room.schema + 1
