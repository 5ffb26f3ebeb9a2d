"""Where ratings plug into rooms, accounts and shared pages."""

from typing import Any

from django.db.models.signals import post_save

from mindsoccer import slots
from mindsoccer.accounts import personal_data
from mindsoccer.accounts.models import User
from mindsoccer.live.models import HeadToHead, Search, Standing
from mindsoccer.live.ratings import counting, panels
from mindsoccer.live.signals import room_finished


def connect() -> None:
    room_finished.connect(counting.count_room)
    post_save.connect(counting.follow_player, sender=User)
    personal_data.register("games", export=_games)
    personal_data.register("ratings", export=_ratings, erase=_erase)
    slots.fill("nav", "live/ratings/nav.html", order=40)
    slots.fill("account-menu", "live/ratings/account_menu.html", order=20)
    slots.fill("profile", "live/ratings/head_to_head.html", panels.head_to_head, order=10)
    slots.fill("profile", "live/ratings/standings.html", panels.standings, order=20)
    slots.fill("profile", "live/ratings/recent_games.html", panels.recent_games, order=80)
    slots.fill("room-over", "live/ratings/room_over.html", panels.room_over, order=10)


def _games(user: User) -> list[dict[str, Any]]:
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
        }
        for result in user.results.select_related("room").defer("room__state").order_by("finished_at").iterator()
    ]


def _ratings(user: User) -> dict[str, Any]:
    tally = ["kind", "games", "wins", "draws", "losses"]
    return {
        "standings": list(
            Standing.objects.filter(user=user).values("board", "season", "points", "mu", "sigma", *tally)
        ),
        "head_to_head": list(HeadToHead.objects.filter(user=user).values("rival_id", *tally)),
    }


def _erase(user: User) -> None:
    for model in (Search, Standing, HeadToHead):
        model.objects.filter(user=user).delete()
