"""What a list's page shows of the reader's result, and of other people's."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.questions.cards import Card
from games.questions.media import addresses
from games.selfpaced.models import Attempt, GivenAnswer, QuestionList
from games.selfpaced.play import boards
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from mindsoccer.social.people.blocks import names_hidden_from

ROWS = 20


class Compared(NamedTuple):
    """One question that the reader was asked. A template gets no card, so it cannot show more than this."""

    text: str
    media: dict[str, Any] | None
    # Both empty while the answers are withheld.
    answer: str
    explanation: str
    # The reader's, then their rival's. None for a question that the rival did not reach.
    given: list[tuple[User, GivenAnswer | None]]


def context_of(request: HttpRequest, questions: QuestionList, table: QuerySet[Attempt]) -> dict[str, Any]:
    tries = questions.attempts.filter(user=request.user.pk).exclude(room__ending=Room.Ending.NO_SHOW)
    attempt = tries.select_related("user", "room").defer("room__state").first()
    rows = boards.best(table, ROWS)
    context = {"list": questions, "attempt": attempt, "rows": rows, "player_count": table.count()}
    if attempt is None or attempt.finished_at is None:
        return context
    rival, place = _rival(request, questions, attempt), boards.place_of(attempt, table)
    return context | {
        "own": place,
        "is_listed": any(row.attempt == attempt for row in rows),
        "rival": rival,
        "compares": questions.use != QuestionList.Use.HOMEWORK,
        "compared": _compared(questions, attempt, rival),
    }


def _rival(request: HttpRequest, questions: QuestionList, own: Attempt) -> Attempt | None:
    """Whom the address names; else a challenge's maker, or the last to have played it. Never a classmate."""
    if questions.use == QuestionList.Use.HOMEWORK:
        return None
    others = boards.finished(questions).exclude(pk=own.pk).select_related("user")
    named = request.GET.get("with", "")
    if named.isascii() and named.isdigit() and len(named) < 19 and (chosen := others.filter(user=int(named)).first()):
        return chosen
    if questions.day:
        return None
    return others.filter(user=questions.maker_id).first() or others.order_by("finished_at").last()


def _compared(questions: QuestionList, own: Attempt, rival: Attempt | None) -> list[Compared]:
    """Only as far as they got, or giving up at once would buy every answer."""
    shown, people = questions.shows_answers, [own, rival] if rival else [own]
    cards: list[Card] = questions.cards[: len(own.answers)]
    return [
        Compared(
            " ".join([card["text"], *(clue["text"] for clue in card["clues"])]),
            addresses.for_room(card, own.room.code, revealed=shown),
            card["answer"] if shown else "",
            card["explanation"] if shown else "",
            [(each.user, each.answers[index] if index < len(each.answers) else None) for each in people],
        )
        for index, card in enumerate(cards)
    ]


def hiding_blocked(request: HttpRequest) -> AbstractContextManager[None]:
    """A link or a table can bring together two people of whom one has blocked the other."""
    return names_hidden_from(request.user.pk) if request.user.pk else nullcontext()


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with hiding_blocked(request):
        return render(request, template, context)
