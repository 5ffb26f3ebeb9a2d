"""What tournaments add to other apps' pages."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.template import Context

from mindsoccer import clock
from mindsoccer.accounts.models import User
from tournaments.models import Match, Tournament


def upcoming(user: User) -> QuerySet[Match]:
    """What they play, and what they referee."""
    found = Match.objects.to_play().of(user) | Match.objects.to_play().filter(referee=user)
    found = found.select_related("tournament", "player1", "player2", "room")
    # Of a season's matches, only the next one, and those of the coming day.
    dated = found.filter(starts_at__gt=clock.now()).order_by("-starts_at")
    following = dict(dated.values_list("tournament", "pk")).values()
    later = Q(starts_at__gt=clock.now() + timedelta(days=1)) & ~Q(pk__in=following)
    return found.exclude(later).defer("room__state").order_by("due_at")


def room_over(context: Context) -> dict[str, Any] | None:
    if not (context["viewer"].side and context["room"].ranked):
        return None
    tournament = Tournament.objects.filter(matches__room=context["room"].id).first()
    return {"tournament": tournament} if tournament else None
