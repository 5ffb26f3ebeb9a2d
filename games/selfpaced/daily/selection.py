"""The day's ten questions. The first person to play draws them for everyone."""

from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.questions.cards import Card, Want
from games.questions.play.selection import Bank
from games.selfpaced.models import QuestionList
from games.selfpaced.play import lists
from mindsoccer import days
from mindsoccer.errors import Refused

MIX = {"EASY": 3, "MEDIUM": 4, "HARD": 3}
LENGTH = sum(MIX.values())
# No question comes twice within the first of these numbers of days. A bank too small for it tries the next.
DAYS_APART = (180, 90, 45, 20, 10, 5, 2, 1, 0)


def readers_language() -> str:
    return (get_language() or settings.LANGUAGE_CODE).upper()


def drawn_today(language: str) -> QuestionList | None:
    return QuestionList.objects.filter(day=days.site_today(), language=language).first()


def todays_quiz(language: str) -> QuestionList:
    if drawn := drawn_today(language):
        return drawn
    day = days.site_today()
    terms = {"day": day, "language": language, "tapped": True, "seconds": lists.TAPPED_SECONDS}
    try:
        return lists.store(QuestionList.Use.DAILY, _draw(day, language), days.end_of(day), **terms)
    except IntegrityError:
        return QuestionList.objects.get(day=day, language=language)


def _draw(day: date, language: str) -> list[Card]:
    bank = Bank(language, tap_to_answer=True, only_with_choices=True)
    earlier = QuestionList.objects.filter(language=language, day__gte=day - timedelta(days=DAYS_APART[0]))
    ages = [((day - old.day).days, card["id"]) for old in earlier if old.day for card in old.cards]
    cards: list[Card] = []
    for apart in DAYS_APART:
        recent = [pk for age, pk in ages if age <= apart]
        # A difficulty that has run out gives way to another before any question comes again.
        for difficulty, count in (*MIX.items(), ("", LENGTH)):
            held = sum(difficulty in ("", card["difficulty"]) for card in cards)
            if (missing := min(count - held, LENGTH - len(cards))) > 0:
                taken = [*recent, *(card["id"] or 0 for card in cards)]
                cards += lists.draw(bank, Want(difficulty=difficulty), missing, taken)
        if len(cards) == LENGTH:
            return sorted(cards, key=lambda card: list(MIX).index(card["difficulty"]))
    message = _("There is no daily quiz in this language: the bank has fewer than ten questions with choices.")
    raise Refused(message, code="cannot_supply")
