from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.selfpaced import overview
from games.selfpaced.daily import selection, sharing, streaks
from games.selfpaced.models import QuestionList
from games.selfpaced.play import attempts, boards
from games.selfpaced.web import results
from mindsoccer import days
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player_or_new_guest


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    return _page(request, selection.drawn_today(selection.readers_language()))


@require_safe
@never_cache
def day(request: HttpRequest, key: str) -> HttpResponse:
    """Where a game leads at its end, even if midnight has passed meanwhile."""
    return _page(request, get_object_or_404(QuestionList, key=key, use=QuestionList.Use.DAILY))


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    quiz = selection.todays_quiz(selection.readers_language())
    with player_or_new_guest(request, request.POST.get("name", "")) as user:
        return redirect(attempts.room_for(quiz, user))


def _page(request: HttpRequest, quiz: QuestionList | None) -> HttpResponse:
    user, now = request.user, days.site_today()
    streak = streaks.streak_of(user.pk)
    has_friends = isinstance(user, User) and user.has_account
    context: dict[str, Any] = {
        "day": quiz.day if quiz else now,
        "is_today": quiz is None or quiz.day == now,
        "next_at": days.end_of(now),
        "streak": streak,
        "week": _week(streak, now),
        "among_friends": has_friends and request.GET.get("among") == "friends",
        "due": overview.due_count(user),
    }
    if quiz and isinstance(user, User) and context["among_friends"]:
        context |= results.context_of(request, quiz, boards.among_friends(quiz, user))
    elif quiz:
        context |= results.context_of(request, quiz, boards.listed(quiz))
    if quiz and "own" in context:
        context["share_text"] = sharing.message_of(context["attempt"], context["day"])
    return results.page(request, "selfpaced/daily.html", context)


def _week(streak: streaks.Streak, now: date) -> list[tuple[date, str]]:
    week = [now - timedelta(days=ago) for ago in reversed(range(7))]
    return [(day, "played" if day in streak.played else "forgiven" if day in streak.forgiven else "") for day in week]
