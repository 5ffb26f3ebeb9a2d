"""Seven questions, for whoever has the link."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.questions.cards import Want
from games.questions.play.selection import Bank
from games.selfpaced.models import QuestionList
from games.selfpaced.play import attempts, lists, withheld
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound, Refused
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import opening

LENGTH = 7
LASTS = timedelta(days=7)
SENT_AGAIN_WITHIN = timedelta(hours=1)
BY_LINK = (QuestionList.Use.CHALLENGE, QuestionList.Use.HOMEWORK)


def create(maker: User, language: str, *, tap_to_answer: bool = False, theme: str = "") -> QuestionList:
    opening.NEW_ROOMS.spend(maker.pk)
    bank = Bank(language, players=[maker.pk], tap_to_answer=tap_to_answer, only_with_choices=tap_to_answer)
    cards = lists.draw(bank, Want(theme=theme), LENGTH, withheld.ids(maker.pk) | withheld.todays_ids())
    if len(cards) < LENGTH:
        message = _("The bank has fewer than seven such questions. Choose another theme or language.")
        raise Refused(message, code="cannot_supply")
    seconds = lists.TAPPED_SECONDS if tap_to_answer else lists.TYPED_SECONDS
    terms = {"maker": maker, "language": language, "tapped": tap_to_answer, "seconds": seconds, "theme": theme}
    return lists.store(QuestionList.Use.CHALLENGE, cards, clock.now() + LASTS, **terms)


@transaction.atomic
def room_for_new(maker: User, language: str, *, tap_to_answer: bool, theme: str) -> Room:
    """The same room until they have entered it, so that a form sent twice leaves no second challenge to finish."""
    User.objects.lock(maker.pk)
    alike = maker.question_lists.filter(
        use=QuestionList.Use.CHALLENGE, language=language, tapped=tap_to_answer, theme=theme
    )
    just_made = alike.filter(created_at__gt=clock.now() - SENT_AGAIN_WITHIN)
    unopened = just_made.filter(attempts__user=maker, attempts__room__status=Room.Status.LOBBY).first()
    return attempts.room_for(unopened or create(maker, language, tap_to_answer=tap_to_answer, theme=theme), maker)


def find(key: str) -> QuestionList:
    """A challenge or homework. Its key is all that anyone needs."""
    if found := QuestionList.objects.filter(key=key, use__in=BY_LINK).select_related("maker").first():
        return found
    raise NotFound(_("This link leads to no challenge or homework. Check that it is whole, or ask for it again."))
