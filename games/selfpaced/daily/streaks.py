"""Days in a row on which a person has played the daily quiz to its end."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from games.selfpaced.models import Attempt
from mindsoccer.days import site_today

DAY = timedelta(days=1)
WEEK = timedelta(days=7)


class Streak(NamedTuple):
    length: int
    best: int
    played: Collection[date]
    forgiven: Collection[date]


def streak_of(user_id: int | None, *, on: date | None = None) -> Streak:
    attempts = Attempt.objects.filter(user=user_id, complete=True, question_list__day__isnull=False)
    days = attempts.values_list("question_list__day", flat=True) if user_id else ()
    return count({day for day in days if day}, on or site_today())


def count(played: Collection[date], today: date) -> Streak:
    """One missed day in any seven is forgiven, and adds nothing. Today is not missed until it is over."""
    length = best = 0
    forgiven: list[date] = []
    day = min(played, default=today)
    while day <= today:
        if day in played:
            length += 1
            best = max(best, length)
        elif day < today and length:
            if forgiven and day - forgiven[-1] < WEEK:
                length, forgiven = 0, []
            else:
                forgiven.append(day)
        day += DAY
    return Streak(length, best, played, forgiven)
