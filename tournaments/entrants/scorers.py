"""The table of top scorers: each player's own points, over the games played in a tournament's rooms."""

from dataclasses import dataclass

from django.db.models import Count, Max, Sum

from mindsoccer.accounts.models import User
from mindsoccer.live.models import Result
from mindsoccer.teams.models import Team
from tournaments.models import Tournament


@dataclass(frozen=True)
class Scorer:
    rank: int
    user: User
    team: Team | None
    points: int
    right_answers: int
    answers: int
    matches: int


def scorers_of(tournament: Tournament) -> list[Scorer]:
    """By points, then right answers. Players who are level on both share a rank."""
    if not tournament.game.counts_scorers:
        return []
    rooms = tournament.matches.current().filter(room__started_at__isnull=False).values("room")
    results = Result.objects.filter(room__in=rooms, user__bot_level="").values("user")
    sums = results.annotate(
        scored=Sum("points"),
        right=Sum("right_answers"),
        given=Sum("answers"),
        played=Count("pk"),
        side_team=Max("team"),
    )
    rows = list(sums.order_by("-scored", "-right", "given", "user"))
    users = User.objects.in_bulk([row["user"] for row in rows])
    teams = Team.objects.in_bulk({row["side_team"] for row in rows} - {None})
    ranks: dict[tuple[int, int], int] = {}
    return [
        Scorer(
            ranks.setdefault((row["scored"], row["right"]), position),
            users[row["user"]],
            teams.get(row["side_team"]),
            points=row["scored"],
            right_answers=row["right"],
            answers=row["given"],
            matches=row["played"],
        )
        for position, row in enumerate(rows, 1)
    ]
