"""Where a person stands, for the home page and for reminders."""

from typing import Any, Literal, NamedTuple

from django.db.models import F, QuerySet

from games.packs.access import Someone
from games.selfpaced.daily import selection
from games.selfpaced.daily.streaks import streak_of
from games.selfpaced.links.challenges import BY_LINK
from games.selfpaced.models import Attempt, QuestionList
from games.selfpaced.revision import sessions
from mindsoccer.accounts.models import User
from mindsoccer.days import site_today
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.rooms.opening import UNDER_WAY

_begun: Prepared[QuestionList] = Prepared(
    lambda user: (
        QuestionList.objects.filter(use__in=BY_LINK, attempts__user=user, attempts__room__status__in=UNDER_WAY)
        .annotate(room_code=F("attempts__room__code"))
        .defer("cards")
        .order_by("closes_at")
    )
)


class Today(NamedTuple):
    status: Literal["new", "started", "done"]
    streak: int
    score: int = 0
    right: int = 0
    total: int = selection.LENGTH


def today(user: Someone) -> Today:
    """Of the quiz in their language."""
    if not isinstance(user, User):
        return Today("new", 0)
    streak = streak_of(user.pk).length
    todays = {"question_list__day": site_today(), "question_list__language": user.language.upper()}
    if (attempt := Attempt.objects.filter(user=user.pk, **todays).first()) is None:
        return Today("new", streak)
    return Today("done" if attempt.finished_at else "started", streak, attempt.score, attempt.right)


def players_of_today() -> QuerySet[Any]:
    """The ids of those who have finished it, in any language."""
    finished = Attempt.objects.filter(question_list__day=site_today(), finished_at__isnull=False)
    return finished.values_list("user", flat=True)


def under_way(user: Someone) -> list[QuestionList]:
    """The challenges and homework that they have begun, the first to close first, each with its `room_code`."""
    return _begun(user.pk) if user.pk else []


def due_count(user: Someone) -> int:
    return sessions.due(user.pk).count() if user.pk else 0
