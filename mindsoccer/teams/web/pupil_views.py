from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.web.access import next_url, player, player_required
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.teams.people import pupils
from mindsoccer.teams.web import forms
from mindsoccer.teams.web.views import acting, managed
from mindsoccer.web.forms import form_page


@player_required
def add(request: HttpRequest, team_id: int) -> HttpResponse:
    def make(names: str) -> HttpResponse:
        pupils.add_pupils(team_id, acting(player(request)), names.splitlines())
        return redirect("teams:cards", team_id)

    return form_page(request, "teams/pupils.html", forms.PupilsForm, make, {"team": managed(request, team_id)})


@never_cache
@player_required
@require_safe
def cards(request: HttpRequest, team_id: int) -> HttpResponse:
    """`?player=` keeps one card alone."""
    team, door = managed(request, team_id), shareable_origin(origin_of(request)) + reverse("teams:code")
    places = team.members.exclude(code=None).select_related("user")
    chosen = [place for place in places if request.GET.get("player") in (None, str(place.user_id))]
    # After "#", the code reaches neither a server's log nor a proxy's.
    shown = [(place, f"{door}#{place.printed_code}") for place in chosen]
    return render(request, "teams/cards.html", {"team": team, "cards": shown, "door": door.partition("://")[2]})


@never_cache
@sensitive_post_parameters("code")
def sign_in(request: HttpRequest) -> HttpResponse:
    def enter(code: str, leave_games: bool = False) -> HttpResponse:
        member = pupils.check_code(request, code)
        auth.login(request, member.user)
        messages.success(request, _("Hello, %(name)s!") % {"name": member.user.name})
        return redirect(next_url(request))

    visitor = request.user
    at_stake = personal_data.at_stake(visitor) if isinstance(visitor, User) and visitor.is_guest else []
    form = forms.GuestCodeForm if at_stake else forms.CodeForm
    return form_page(request, "teams/code.html", form, enter, {"next": next_url(request), "at_stake": at_stake})
