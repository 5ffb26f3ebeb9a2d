"""The words that all formats share. Players are positive ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

# A seat that will stay empty. One that waits for an earlier match holds None.
NOBODY = 0
Pair = tuple[int, int]


class Rules(NamedTuple):
    """What has changed in pairing and ranking from one version of the rules to the next."""

    # Otherwise the first Swiss bye goes to the best seed.
    bye_to_lowest_seed: bool = True
    # In a round robin.
    goals_against_leavers_count: bool = False


# Places are derived from the results at each reading, so a tournament keeps the version under which it started.
# A version is never edited: add one.
RULES = {1: Rules(bye_to_lowest_seed=False, goals_against_leavers_count=True), 2: Rules()}
LATEST_RULES = max(RULES)


class Result(NamedTuple):
    """`winner` is a seat, 0 or 1. No scores means a forfeit, and a double one if there is no winner either."""

    winner: int | None
    scores: Pair | None = None

    @classmethod
    def of(cls, first: int, second: int) -> "Result":
        return cls(None if first == second else int(second > first), (first, second))


@dataclass(frozen=True)
class Record:
    # A key of `FORMATS`.
    format: str
    # Best first.
    seeds: Sequence[int]
    results: Mapping[str, Result] = field(default_factory=dict)
    # Who withdrew or was disqualified, in the order in which they left.
    left: Sequence[int] = ()
    disqualified: frozenset[int] = frozenset()
    third_place: bool = False
    # Swiss rounds already announced. They cannot be derived: they depend on who was still there at the time.
    paired: Sequence[Sequence[Pair]] = ()
    # No further Swiss round, even if a late disqualification has made a pairing possible again.
    is_over: bool = False
    rules: Rules = RULES[LATEST_RULES]
    # How many times opponents meet in a round robin or a group.
    legs: int = 1
    # The rounds of a round robin or a group that do not wait for those before them.
    open_rounds: frozenset[int] = frozenset()
    # The keys of the fixtures that have a match, which they keep even if their round loses its date.
    opened: frozenset[str] = frozenset()
    # The members of each group, in seed order, and how many of them go through.
    groups: Sequence[Sequence[int]] = ()
    qualifiers: int = 0
    # How many of `left` had gone when the knock-out was drawn. None until the groups are over.
    departures_at_draw: int | None = None


class Bracket(StrEnum):
    MAIN = "main"
    THIRD_PLACE = "third_place"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    GROUP = "group"


class State(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    LEVEL = "level"  # A knock-out draw, which waits for a decisive score.
    ENTERED = "entered"
    WALKOVER = "walkover"  # One of the two has left the tournament.
    BYE = "bye"


class Spot(NamedTuple):
    """Where a fixture stands in its format, whoever plays it."""

    key: str
    round: int
    bracket: Bracket = Bracket.MAIN
    # The round's number within its bracket.
    stage: int = 0
    # The fixtures that supply its players.
    after: tuple[str, ...] = ()
    # In a knock-out, how far a player who gets here has gone.
    reach: int = 0
    # From 1, in a group stage.
    group: int | None = None


class Fixture(NamedTuple):
    spot: Spot
    players: tuple[int | None, int | None]
    state: State
    result: Result | None = None

    @property
    def decided(self) -> bool:
        return self.state not in (State.WAITING, State.READY, State.LEVEL)

    @property
    def is_match(self) -> bool:
        return self.state not in (State.WAITING, State.BYE)

    @property
    def winner(self) -> int | None:
        return self._player(0)

    @property
    def loser(self) -> int | None:
        return self._player(1)

    def _player(self, offset: int) -> int | None:
        if self.result is None or not self.decided:
            return None
        return NOBODY if self.result.winner is None else self.players[self.result.winner ^ offset]


def settle(record: Record, spot: Spot, first: int | None, second: int | None, *, allows_draw: bool = True) -> Fixture:
    players = (first, second)
    if first is None or second is None:
        return Fixture(spot, players, State.WAITING)
    if NOBODY in players:
        return Fixture(spot, players, State.BYE, Result(int(first == NOBODY)))
    result = record.results.get(spot.key)
    level = result and result.scores and result.winner is None and not allows_draw
    if result and not level:
        return Fixture(spot, players, State.ENTERED, result)
    # If both have gone, the first to leave loses, so that a later departure never rewrites a walkover.
    for player in record.left:
        if player in players:
            return Fixture(spot, players, State.WALKOVER, Result(int(player == first)))
    return Fixture(spot, players, State.LEVEL if level else State.READY, result)
