from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player, player_or_new_guest, player_required
from mindsoccer.errors import Invalid
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.inputs.throttle import Limit
from mindsoccer.teams import identity
from mindsoccer.teams.models import CREST_FOLDER, MOST_PLAYERS, Team
from mindsoccer.teams.people import access, links, pupils, roles, roster
from mindsoccer.teams.web import forms
from mindsoccer.web.forms import form_page

ACTS = Limit("team-act", 240, 600)


class Verb(NamedTuple):
    # It is called with the team's id and the user, then these fields of the form.
    service: Callable[..., object]
    fields: list[str]
    done: StrOrPromise
    then: str = "teams:manage"


VERBS = {
    "renew-link": Verb(links.renew_link, [], _("Here is the new link. The old one no longer works.")),
    "close-link": Verb(links.close_link, [], _("The link no longer works.")),
    "invite-coach": Verb(links.invite_coach, [], _("Send this link to the coach.")),
    "coach": Verb(roles.name_coach, ["player"], _("The team has a new coach.")),
    "no-coach": Verb(roles.drop_coach, [], _("The team has no coach now.")),
    "hand-over": Verb(roles.hand_over, ["player"], _("The team has a new captain."), "teams:team"),
    "disband": Verb(roles.disband, [], _("The team has been disbanded."), "teams:team"),
    "plays": Verb(roster.set_plays, ["plays"], _("The roster has been changed.")),
    "remove": Verb(roster.remove_player, ["player"], _("The roster has been changed.")),
    "leave": Verb(roster.leave_team, [], _("You have left the team."), "teams:team"),
    "remove-crest": Verb(identity.remove_crest, [], _("Crest removed."), "teams:edit"),
    "rename-pupil": Verb(pupils.rename_pupil, ["player", "name"], _("The name has been changed.")),
    "renew-code": Verb(pupils.renew_code, ["player"], _("The old code no longer works. Print the new card.")),
}


def acting(user: User) -> User:
    ACTS.spend(user.pk)
    return user


def managed(request: HttpRequest, team_id: int) -> Team:
    team = access.find_team(team_id)
    access.require_manager(team, player(request))
    return team


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    teams = Team.objects.of(request.user) if isinstance(request.user, User) else ()
    return render(request, "teams/mine.html", {"teams": teams})


@account_required
def create(request: HttpRequest) -> HttpResponse:
    def make(name: str, crest: File[bytes] | None, plays: bool) -> HttpResponse:
        user = acting(player(request))
        with transaction.atomic():
            team = roster.create_team(user, name, plays=plays)
            if crest:
                identity.set_crest(team.pk, user, crest)
        messages.success(request, _("Your team is ready. Now add its players."))
        return redirect("teams:manage", team.pk)

    return form_page(request, "teams/create.html", forms.NewTeamForm, make)


@require_safe
def team(request: HttpRequest, team_id: int) -> HttpResponse:
    found = access.find_team(team_id)
    members = list(found.members.select_related("user"))
    place = next((member for member in members if member.user_id == request.user.pk), None)
    runs_team = found.is_run_by(request.user.pk)
    may_leave = (runs_team or (place and not place.code)) and request.user.pk != found.captain_id
    context = {"team": found, "members": members, "runs_team": runs_team, "may_leave": may_leave}
    return render(request, "teams/team.html", context)


@never_cache
@player_required
@require_safe
def manage(request: HttpRequest, team_id: int) -> HttpResponse:
    team, origin = managed(request, team_id), shareable_origin(origin_of(request))
    members = list(team.members.select_related("user"))
    context = {
        "team": team,
        "members": members,
        "most": MOST_PLAYERS,
        "is_captain": request.user.pk == team.captain_id,
        "plays": any(member.user_id == request.user.pk for member in members),
        "has_pupils": any(member.code for member in members),
        "link": team.invite and origin + reverse("teams:join", args=[team.invite]),
        "coach_link": team.coach_invite and origin + reverse("teams:join", args=[team.coach_invite]),
    }
    return render(request, "teams/manage.html", context)


@player_required
def edit(request: HttpRequest, team_id: int) -> HttpResponse:
    team = managed(request, team_id)

    @transaction.atomic
    def save(name: str, crest: File[bytes] | None) -> HttpResponse:
        user = acting(player(request))
        identity.rename(team_id, user, name)
        if crest:
            identity.set_crest(team_id, user, crest)
        return redirect("teams:manage", team_id)

    return form_page(request, "teams/edit.html", forms.IdentityForm, save, {"team": team}, initial={"name": team.name})


@never_cache
def join(request: HttpRequest, invite: str) -> HttpResponse:
    """A visitor becomes a guest in the same step."""
    team = links.team_behind(invite)
    as_coach = invite == team.coach_invite
    if request.method == "POST":
        with player_or_new_guest(request, request.POST.get("name", "")) as user:
            roster.join_team(acting(user), invite)
        messages.success(request, _("Welcome to %(team)s!") % {"team": team.name})
        return redirect(team)
    players = team.player_ids()
    if not as_coach and request.user.pk in players:
        return redirect(team)
    return render(
        request, "teams/join.html", {"team": team, "as_coach": as_coach, "full": len(players) >= MOST_PLAYERS}
    )


@require_POST
@player_required
def act(request: HttpRequest, team_id: int, verb: str) -> HttpResponse:
    if verb not in VERBS:
        raise Http404
    service, fields, done, then = VERBS[verb]
    form = forms.ActForm(request.POST)
    if not form.is_valid() or any(form.cleaned_data[name] is None for name in fields):
        raise Invalid(_("This request is malformed."))
    service(team_id, acting(player(request)), *(form.cleaned_data[name] for name in fields))
    messages.success(request, done)
    return redirect(then, team_id)


@require_safe
def crest(request: HttpRequest, name: str, extension: str) -> FileResponse:
    try:
        file = default_storage.open(f"{CREST_FOLDER}/{name}.{extension}")
    except OSError:
        raise Http404 from None
    # A new crest gets a new name.
    return FileResponse(file, headers={"Cache-Control": "max-age=2592000, immutable"})
