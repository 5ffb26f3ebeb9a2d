"""A pack, to be played by each alone before a closing date."""

from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.packs import writing
from games.packs.access import playable_pack
from games.packs.dealing import entries_of
from games.packs.models import Pack
from games.packs.signals import pack_changing
from games.questions.play.selection import Bank
from games.selfpaced.links import challenges
from games.selfpaced.models import Attempt, QuestionList
from games.selfpaced.play import attempts, lists
from games.tribune.report.tables import Asked, Entrant, Given, Report, build
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.live.rooms import opening
from mindsoccer.live.rooms.names import told_apart

MOST_DAYS = 366


@transaction.atomic
def create(
    host: User,
    pack: int,
    *,
    name: str = "",
    closes_at: datetime | None = None,
    seconds: int | None = lists.TAPPED_SECONDS,
    tap_to_answer: bool = False,
    answers_at_once: bool = False,
) -> QuestionList:
    """It keeps a copy of the pack as it stands, so that the whole class gets the same questions."""
    source, closes_at = playable_pack(host, pack), closes_at or clock.now() + challenges.LASTS
    _check(closes_at)
    _require_unsealed(source.pk)
    opening.NEW_ROOMS.spend(host.pk)
    bank = Bank(source.language, tap_to_answer=tap_to_answer)
    cards = [bank.made_ready(entry["card"], SystemRandom()) for entry in entries_of(source)]
    if not cards:
        raise Refused(_("This quiz has no question yet. Write one first."), field="pack", code="empty_pack")
    terms = {"maker": host, "pack": source, "name": one_line(name) or source.name, "language": source.language}
    rules = {"tapped": tap_to_answer, "seconds": seconds, "answers_at_once": answers_at_once}
    return lists.store(QuestionList.Use.HOMEWORK, cards, closes_at, **terms, **rules)


def hosted(key: str, user: User) -> QuestionList:
    homework = challenges.find(key)
    if homework.use != QuestionList.Use.HOMEWORK or homework.maker_id != user.pk:
        raise Forbidden(_("Only the person who set this homework can do that."))
    return homework


def last_to_close(pack: Pack) -> QuestionList | None:
    """Of the homework that is open on it."""
    still_open = QuestionList.objects.filter(pack=pack, closes_at__gt=clock.now())
    return still_open.select_related("maker").defer("cards").order_by("closes_at").last()


@transaction.atomic
def reschedule(homework: QuestionList, closes_at: datetime) -> None:
    _check(closes_at)
    if homework.pack_id:
        _require_unsealed(homework.pack_id)
    _close_at(homework, closes_at)


def close(homework: QuestionList) -> None:
    _close_at(homework, min(clock.now(), homework.closes_at))


@transaction.atomic
def delete(homework: QuestionList) -> None:
    attempts.move_end(homework, clock.now())
    homework.delete()


def delete_copies(pack: Pack, **kwargs: Any) -> None:
    for homework in QuestionList.objects.filter(pack=pack).defer("cards"):
        delete(homework)


def report_of(homework: QuestionList) -> Report:
    handed_in = list(homework.attempts.exclude(finished_at=None).select_related("user").order_by("pk"))
    names = told_apart([attempt.user.name for attempt in handed_in])
    asked = [Asked(number, card) for number, card in enumerate(homework.cards, 1)]
    return build(asked, [_entrant(attempt, name) for attempt, name in zip(handed_in, names, strict=True)])


def _entrant(attempt: Attempt, name: str) -> Entrant:
    given = {number: Given(**answer) for number, answer in enumerate(attempt.answers, 1) if answer["text"]}
    return Entrant(attempt.user_id, name, given)


@transaction.atomic
def _close_at(homework: QuestionList, closes_at: datetime) -> None:
    homework.closes_at = closes_at
    QuestionList.objects.filter(pk=homework.pk).update(closes_at=closes_at)
    attempts.move_end(homework, closes_at)


def _require_unsealed(pack_id: int) -> None:
    """Open homework shows the questions to anyone with its link, which a tournament that has sealed them forbids."""
    pack_changing.send(Pack, pack=writing.lock(pack_id), what="open")


def _check(closes_at: datetime) -> None:
    if not clock.now() < closes_at <= clock.now() + timedelta(days=MOST_DAYS):
        message = _("Choose a closing date in the future, within %(most)d days.") % {"most": MOST_DAYS}
        raise Invalid(message, field="closes_at")
