"""Who did best on a list."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.marking.standings import ranks
from games.selfpaced.models import Attempt, QuestionList
from mindsoccer.accounts.models import User
from mindsoccer.social.people.friends import friends_of


class BoardRow(NamedTuple):
    rank: int
    attempt: Attempt


def finished(questions: QuestionList) -> QuerySet[Attempt]:
    return questions.attempts.filter(finished_at__isnull=False, user__is_active=True)


def listed(questions: QuestionList) -> QuerySet[Attempt]:
    """Anyone can be a new guest again and again, so the site's own table lists full accounts."""
    return finished(questions).filter(user__is_guest=False) if questions.day else finished(questions)


def among_friends(questions: QuestionList, user: User) -> QuerySet[Attempt]:
    return finished(questions).filter(user__in=[user.pk, *friends_of(user).values_list("pk", flat=True)])


def best(attempts: QuerySet[Attempt], most: int) -> list[BoardRow]:
    """Ties share a rank, and the first to finish is listed first."""
    rows = list(attempts.select_related("user").order_by("-score", "finished_at", "pk")[:most])
    rank_of = ranks({attempt.pk: attempt.score for attempt in rows})
    return [BoardRow(rank_of[attempt.pk], attempt) for attempt in rows]


def place_of(attempt: Attempt, attempts: QuerySet[Attempt]) -> BoardRow:
    """Where it stands among these, or would stand."""
    return BoardRow(attempts.filter(score__gt=attempt.score).count() + 1, attempt)


def with_counts(lists: QuerySet[QuestionList]) -> QuerySet[QuestionList]:
    """The newest first, each with the number of its `finishers`."""
    counted = lists.annotate(finishers=Count("attempts__finished_at"))
    return counted.select_related("maker").defer("cards").order_by("-created_at", "-pk")
