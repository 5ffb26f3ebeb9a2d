"""What this app shows in other apps' pages."""

from typing import Any
from urllib.parse import urljoin

from django.db.models import QuerySet
from django.template import Context
from django.urls import reverse

from games.selfpaced.daily import sharing
from games.selfpaced.daily.streaks import streak_of
from games.selfpaced.models import KIND, Attempt, QuestionList
from games.selfpaced.play import boards
from games.selfpaced.play.attempts import LIST
from games.selfpaced.revision import sessions
from mindsoccer.accounts.models import User

SHOWN = 5


def set_by(host: User) -> QuerySet[QuestionList]:
    return boards.with_counts(host.question_lists.filter(use=QuestionList.Use.HOMEWORK))


def homework(context: Context) -> dict[str, Any] | None:
    return _latest(set_by(context["request"].user))


def pack_homework(context: Context) -> dict[str, Any] | None:
    user = context["request"].user
    return _latest(set_by(user).filter(pack=context["pack"])) if user.is_authenticated else None


def _latest(given: QuerySet[QuestionList]) -> dict[str, Any] | None:
    lists = list(given[: SHOWN + 1])
    return {"lists": lists[:SHOWN], "has_more": len(lists) > SHOWN} if lists else None


def onward(context: Context) -> dict[str, Any] | None:
    """A socket draws it too, so it has no request."""
    room, user_id = context["room"], context["viewer"].id
    if room.kind != KIND or user_id is None:
        return None
    questions = QuestionList.objects.filter(pk=room.options[LIST]).defer("cards").first()
    return {"list": questions, "is_maker": questions and questions.maker_id == user_id}


def streak_gained(context: Context) -> dict[str, Any] | None:
    """As it stood on the day of this game."""
    room = context["room"]
    if room.kind != KIND or room.variant != QuestionList.Use.DAILY:
        return None
    played = Attempt.objects.filter(room=room.id, user=context["viewer"].id, complete=True)
    day = played.values_list("question_list__day", flat=True).first()
    return {"days": streak_of(context["viewer"].id, on=day).length} if day else None


def share_daily(context: Context) -> dict[str, Any] | None:
    """It links to the day's page, since the room is closed to everyone else."""
    room = context["room"]
    if room.kind != KIND or room.variant != QuestionList.Use.DAILY:
        return None
    played = Attempt.objects.filter(room=room.id, user=context["viewer"].id, complete=True)
    attempt = played.select_related("question_list").defer("question_list__cards").first()
    if attempt is None or (day := attempt.question_list.day) is None:
        return None
    address = urljoin(context["invitation"], reverse("selfpaced:daily"))
    return {"address": address, "message": sharing.message_of(attempt, day)}


def profile(context: Context) -> dict[str, Any] | None:
    """Anyone sees a streak. What someone does not know is for them alone."""
    person = context["profile"]
    streak = streak_of(person.pk)
    mastery = sessions.mastery(person.pk) if context["request"].user == person else []
    shown = {"streak": streak, "mastery": mastery[:SHOWN], "has_more": len(mastery) > SHOWN}
    return shown if streak.best or mastery else None
