"""What each player has done so far."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from tournaments.formats.fixtures import Fixture, State

WIN, DRAW = 3, 1


@dataclass
class TableRow:
    player: int
    place: int = 0
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    goals_for: int = 0
    goals_against: int = 0
    # Opponents' points in a Swiss; in a round robin, points won against those who are level on points.
    tie_break: int = 0
    scored_matches: int = 0
    points_against: Counter[int] = field(default_factory=Counter)

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def has_played(self) -> bool:
        """Someone whose every opponent forfeited was there to play, and counts. A bye proves nothing."""
        return self.scored_matches > 0 or (self.wins > 0 and self.losses == 0)


def tally(
    players: Iterable[int], fixtures: Iterable[Fixture], *, goalless: Collection[int] = ()
) -> dict[int, TableRow]:
    """A match against one of the `goalless` gives its points, but no goals."""
    lines = {player: TableRow(player) for player in players}
    for fixture in fixtures:
        first, second = fixture.players
        if fixture.state == State.BYE and fixture.winner:
            lines[fixture.winner].points += WIN
        elif fixture.decided and fixture.result and first and second:
            winner, scores = fixture.result
            for seat, (player, opponent) in enumerate([(first, second), (second, first)]):
                line = lines[player]
                won, drew = winner == seat, winner is None and scores is not None
                line.wins += won
                line.draws += drew
                line.losses += not (won or drew)
                line.points += WIN * won + DRAW * drew
                line.points_against[opponent] += WIN * won + DRAW * drew
                line.scored_matches += scores is not None
                if scores and opponent not in goalless:
                    line.goals_for += scores[seat]
                    line.goals_against += scores[1 - seat]
    return lines
