"""What a person has to revise, how well they know each theme, and the lists that help with both."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.questions.cards import Card, Want
from games.questions.models import Question
from games.questions.play.selection import Bank
from games.selfpaced.models import Memory, QuestionList
from games.selfpaced.play import attempts, lists, withheld
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.days import site_today
from mindsoccer.errors import Refused
from mindsoccer.live.models import Room

LENGTH = 10
LASTS = timedelta(days=1)
# Under this share, in percent, a theme is shown as weak.
WEAK_UNDER = 60


class Mastery(NamedTuple):
    theme: str
    met: int
    # Those whose latest answer was right.
    right: int

    @property
    def percent(self) -> int:
        return 100 * self.right // self.met

    @property
    def is_weak(self) -> bool:
        return self.percent < WEAK_UNDER


def in_the_bank(user_id: int) -> QuerySet[Memory]:
    """Leaves out the questions that have since been withdrawn, or moved to a pack."""
    current = Q(question__expires_on=None) | Q(question__expires_on__gte=site_today())
    published = Q(question__status=Question.Status.PUBLISHED, question__pack=None)
    return Memory.objects.filter(current, published, user=user_id)


def due(user_id: int) -> QuerySet[Memory]:
    """The longest overdue first."""
    memories = in_the_bank(user_id).filter(due_on__lte=site_today())
    return memories.exclude(question__in=withheld.ids(user_id)).order_by("due_on", "answered_at", "pk")


def mastery(user_id: int) -> list[Mastery]:
    """The weakest first."""
    by_theme = in_the_bank(user_id).values_list("question__themes__slug")
    counted = by_theme.annotate(met=Count("pk"), found=Count("pk", filter=Q(right=True)))
    return sorted((Mastery(*row) for row in counted if row[0]), key=lambda line: (line.percent, -line.met, line.theme))


@transaction.atomic
def room_for(user: User, language: str, theme: str = "") -> Room:
    """The questions that are due or, for a theme, those that they missed in it and then new ones."""
    User.objects.lock(user.pk)
    begun = attempts.unfinished(user.pk).filter(question_list__use=QuestionList.Use.REVISION)
    if same := begun.filter(question_list__theme=theme).select_related("room").first():
        return same.room
    if theme:
        cards = _practice(user, language, theme)
    else:
        ids = due(user.pk).values_list("question", flat=True)[:LENGTH]
        cards = lists.cards_from(Bank(language, tap_to_answer=True), ids)
    if not cards:
        raise Refused(_("There is nothing to revise just now. Play a game, and your mistakes will come here."))
    terms = {"maker": user, "language": language, "tapped": True, "theme": theme}
    return attempts.room_for(lists.store(QuestionList.Use.REVISION, cards, clock.now() + LASTS, **terms), user)


def _practice(user: User, language: str, theme: str) -> list[Card]:
    bank, apart = Bank(language, players=[user.pk], tap_to_answer=True), withheld.ids(user.pk)
    missed = in_the_bank(user.pk).filter(right=False, question__themes__slug=theme).exclude(question__in=apart)
    ids = list(missed.order_by("answered_at", "pk").values_list("question", flat=True)[:LENGTH])
    cards = lists.cards_from(bank, ids)
    cards += lists.draw(bank, Want(theme=theme), LENGTH - len(cards), [*ids, *apart])
    return [{**card, "theme": theme} for card in cards]
