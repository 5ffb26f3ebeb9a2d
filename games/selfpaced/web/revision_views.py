from typing import Any

from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.questions.models import Theme
from games.selfpaced import overview
from games.selfpaced.daily.selection import readers_language
from games.selfpaced.revision import sessions
from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.days import site_today


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"due": overview.due_count(request.user), "length": sessions.LENGTH}
    if user_id := request.user.pk:
        later = sessions.in_the_bank(user_id).filter(due_on__gt=site_today())
        context |= later.aggregate(later=Count("pk"), next_on=Min("due_on")) | {"mastery": sessions.mastery(user_id)}
    return render(request, "selfpaced/revision.html", context)


@require_POST
@player_required
def play(request: HttpRequest) -> HttpResponse:
    if theme := request.POST.get("theme", ""):
        get_object_or_404(Theme, slug=theme)
    return redirect(sessions.room_for(player(request), readers_language(), theme))
