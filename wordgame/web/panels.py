"""The word game's parts of shared pages."""

from collections.abc import Iterator
from typing import Any

from django.template import Context
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from wordgame.models import DAYS, KIND, Attempt, Entry
from wordgame.rooms import games, statistics

_entries = Prepared(
    lambda user: Entry.objects.filter(user=user, tournament__finished=False).select_related("tournament")
)


def home_card(context: Context) -> dict[str, Any]:
    user = context["request"].user
    return {"waiting": sum(game.my_turn for game in games.under_way(user)) if user.is_authenticated else 0}


def to_do(context: Context) -> Iterator[ToDo]:
    """Five-day tournaments. A day's game that has begun is a room, which `live` lists."""
    for entry in _entries(context["user"].pk):
        tournament, day = entry.tournament, entry.tournament.day_at(clock.now())
        if not entry.joined and day <= 1:
            kicker, detail, action = _("A friend invites you"), _("Five-day word tournament"), _("Reply")
        elif entry.joined and 1 <= day <= DAYS and not entry.attempts.filter(day=day).exists():
            kicker, detail, action = (
                _("Your turn"),
                _("Day %(day)d of 5: your game is ready.") % {"day": day},
                _("Play"),
            )
        else:
            continue
        yield ToDo(
            Urgency.TURN, "calendar-days", kicker, str(tournament), detail, tournament.get_absolute_url(), action
        )


def profile(context: Context) -> dict[str, Any] | None:
    figures = None if context["profile"].is_bot else statistics.statistics_of(context["profile"])
    return {"figures": figures} if figures else None


def room_onward(context: Context) -> dict[str, Any] | None:
    if not (context["viewer"].side and context["room"].kind == KIND):
        return None
    attempt = Attempt.objects.filter(room=context["room"].id).select_related("entry__tournament").first()
    return {"tournament": attempt.entry.tournament} if attempt else None
