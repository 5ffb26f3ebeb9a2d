from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.selfpaced.daily.selection import readers_language
from games.selfpaced.links import challenges
from games.selfpaced.models import Attempt, QuestionList
from games.selfpaced.play import attempts, boards
from games.selfpaced.web import results
from games.selfpaced.web.forms import ChallengeForm
from mindsoccer.accounts.web.access import player_or_new_guest
from mindsoccer.errors import Invalid
from mindsoccer.live.rooms import names
from mindsoccer.web.forms import form_page

RECENT = 20


def new_challenge(request: HttpRequest) -> HttpResponse:
    def create(theme: str, tap_to_answer: bool, name: str = "") -> HttpResponse:
        with player_or_new_guest(request, name) as maker:
            room = challenges.room_for_new(maker, readers_language(), tap_to_answer=tap_to_answer, theme=theme)
            return redirect(room)

    context = {"lists": _recent(request.user.pk) if request.user.pk else ()}
    asks_name = not request.user.is_authenticated
    with results.hiding_blocked(request):
        return form_page(request, "selfpaced/challenges.html", ChallengeForm, create, context, asks_name=asks_name)


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    questions = challenges.find(key)
    context = results.context_of(request, questions, boards.listed(questions))
    context["is_maker"] = questions.maker_id == request.user.pk
    context["to_beat"] = boards.finished(questions).filter(user=questions.maker_id).first()
    return results.page(request, f"selfpaced/{questions.use}.html", context)


@require_POST
def play(request: HttpRequest, key: str) -> HttpResponse:
    questions, is_visitor = challenges.find(key), not request.user.is_authenticated
    with player_or_new_guest(request, request.POST.get("name", "")) as user:
        # Others keep their name, but someone who has just typed one can type another.
        if is_visitor and names.is_taken(user.name, questions.attempts.values_list("user__name", flat=True)):
            message = _("Someone has already played under this name. Add an initial, or choose another.")
            raise Invalid(message, field="name", code="name_taken")
        return redirect(attempts.room_for(questions, user))


def _recent(user_id: int) -> QuerySet[QuestionList]:
    """The challenges that they have made or played, and the homework that they have played."""
    played = Q(pk__in=Attempt.objects.filter(user=user_id).values("question_list"), use__in=challenges.BY_LINK)
    lists = QuestionList.objects.filter(played | Q(maker=user_id, use=QuestionList.Use.CHALLENGE))
    return boards.with_counts(lists)[:RECENT]
