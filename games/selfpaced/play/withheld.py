"""The questions whose answers a person must not come upon elsewhere, since they have them still to play."""

from django.db.models import Q

from games.questions.cards import Card
from games.selfpaced.models import Attempt, QuestionList
from games.selfpaced.play import attempts
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.days import site_today


def texts(user: User) -> set[str]:
    """By their text, since a pack's question may be a copy of the bank's."""
    return {card["text"] for card in _cards(user.pk)}


def ids(user_id: int) -> set[int]:
    return {card["id"] for card in _cards(user_id) if card["id"]}


def todays_ids() -> set[int]:
    """For questions that anyone may be asked."""
    lists = QuestionList.objects.filter(day=site_today()).values_list("cards", flat=True)
    return {card["id"] for cards in lists for card in cards}


def _cards(user_id: int) -> list[Card]:
    """Those of today's quiz until they have played it through, and of every list that they have begun."""
    played = Attempt.objects.filter(user=user_id, complete=True).values("question_list")
    todays = Q(use=QuestionList.Use.DAILY) & ~Q(pk__in=played)
    begun = Q(pk__in=attempts.unfinished(user_id).values("question_list")) & ~Q(use=QuestionList.Use.REVISION)
    lists = QuestionList.objects.filter(todays | begun, closes_at__gt=clock.now() - attempts.GRACE)
    return [card for cards in lists.values_list("cards", flat=True) for card in cards]
