"""A match of several games, and a game that ends in a shoot-out."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.formats.fixtures import Pair, Result

MOST_GAMES = 5


class GameScore(NamedTuple):
    player1_score: int
    player2_score: int
    player1_shoot_out: int | None = None
    player2_shoot_out: int | None = None

    @property
    def scores(self) -> Pair:
        return self.player1_score, self.player2_score

    @property
    def shoot_out(self) -> Pair | None:
        first, second = self.player1_shoot_out, self.player2_shoot_out
        return None if first is None or second is None else (first, second)

    @property
    def winner(self) -> int | None:
        return Result.of(*(self.shoot_out or self.scores)).winner


def games_won(games: Sequence[GameScore]) -> Pair:
    winners = [game.winner for game in games]
    return winners.count(0), winners.count(1)


def is_decided(games: Sequence[GameScore], best_of: int) -> bool:
    """A level game counts for nobody, so where draws are allowed a series may end level."""
    first, second = games_won(games)
    return len(games) >= best_of or abs(first - second) > best_of - len(games)


def result_of(games: Sequence[GameScore]) -> Result:
    """A lone game keeps its own score. A series is scored in games won."""
    return Result(games[0].winner, games[0].scores) if len(games) == 1 else Result.of(*games_won(games))
