"""What tournaments add to other apps' pages."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.template import Context

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.hosting.prepared import Prepared
from tournaments.models import Match, Tournament


def _shown(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.select_related("tournament", "player1", "player2", "room").defer("room__state").order_by("due_at")


_to_play = Prepared(
    lambda user: _shown(Match.objects.to_play().of(user) | Match.objects.to_play().filter(referee=user))
)


def upcoming(user: User) -> QuerySet[Match]:
    return _shown(Match.objects.filter(pk__in=[match.pk for match in next_matches_of(user)]))


def next_matches_of(user: User) -> list[Match]:
    """What they play, and what they referee. Of a season's matches, only the next of each, and the coming day's."""
    found, now = _to_play(user.pk), clock.now()

    def duty(match: Match) -> tuple[int, bool]:
        return match.tournament_id, match.referee_id == user.pk

    next_dates: dict[tuple[int, bool], datetime] = {}
    for match in found:
        if match.starts_at and now < match.starts_at <= next_dates.get(duty(match), match.starts_at):
            next_dates[duty(match)] = match.starts_at
    return [
        match
        for match in found
        if not match.starts_at
        or match.starts_at <= now + timedelta(days=1)
        or match.starts_at == next_dates[duty(match)]
    ]


def room_over(context: Context) -> dict[str, Any] | None:
    if not (context["viewer"].side and context["room"].ranked):
        return None
    tournament = Tournament.objects.filter(matches__room=context["room"].id).first()
    return {"tournament": tournament} if tournament else None
