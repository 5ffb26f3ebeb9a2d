"""A player's games and ratings: their download, and their erasure."""

from typing import Any

from mindsoccer.accounts.models import User
from mindsoccer.live.models import HeadToHead, Search, Standing


def export_games(user: User) -> list[dict[str, Any]]:
    return [
        {
            "code": result.room.code,
            "kind": result.room.kind,
            "mode": result.room.variant,
            "ranked": result.room.ranked,
            "finished_at": result.finished_at,
            "outcome": result.outcome,
            "score": result.score,
            "gain": result.gain,
            "team_id": result.team_id,
            "answers": result.answers,
            "right_answers": result.right_answers,
            "points": result.points,
        }
        for result in user.results.select_related("room").defer("room__state").order_by("finished_at").iterator()
    ]


def export_ratings(user: User) -> dict[str, Any]:
    tally = ["kind", "games", "wins", "draws", "losses"]
    return {
        "standings": list(
            Standing.objects.filter(user=user).values("board", "season", "points", "mu", "sigma", *tally)
        ),
        "head_to_head": list(HeadToHead.objects.filter(user=user).values("rival_id", *tally)),
    }


def erase(user: User) -> None:
    for model in (Search, Standing, HeadToHead):
        model.objects.filter(user=user).delete()
