"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from openskill.models import PlackettLuce

from mindsoccer.accounts.models import User
from mindsoccer.live.models import Board, Standing
from mindsoccer.live.ratings.seasons import ALL_TIME

FIRST_RATING = 1000
SCALE = 40

_model = PlackettLuce()


def ratings_of(users: Iterable[User], kind: str) -> dict[int, int]:
    """All-time ratings by user id, in one query. Whoever has played no ranked game of that kind is left out."""
    lines = Standing.objects.filter(user__in=list(users), kind=kind, board=Board.RATING, season=ALL_TIME)
    return dict(lines.values_list("user_id", "points"))


def rate(teams: Sequence[Sequence[Standing]], ranks: list[float]) -> None:
    """Moves the lines' ratings, without saving them. The lower rank won; equal ranks drew."""
    before = [[_model.rating(line.mu, line.sigma) for line in team] for team in teams]
    # The model adds up a team's players, but a team that made substitutions never had more of them on at once.
    for skills in before:
        mean = fmean(skill.mu for skill in skills), fmean(skill.sigma for skill in skills)
        skills.extend(_model.rating(*mean) for _missing in range(max(map(len, teams)) - len(skills)))
    for team, after in zip(teams, _model.rate(before, ranks=ranks), strict=True):
        for line, skill in zip(team, after, strict=False):
            line.mu, line.sigma = skill.mu, skill.sigma
            # The ordinal, mu − 3 sigma, is a cautious estimate: a few lucky games do not top a board.
            line.points = FIRST_RATING + round(SCALE * skill.ordinal())
