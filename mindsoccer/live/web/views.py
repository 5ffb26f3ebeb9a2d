import re
from collections.abc import Callable

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from mindsoccer import clock
from mindsoccer.accounts.models import BotLevel
from mindsoccer.accounts.web.access import player, player_or_new_guest
from mindsoccer.errors import Invalid, NotFound
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.people import room_chat, team_games
from mindsoccer.live.rooms import lineups, lobby, moves, opening, presence, refereeing, seals, snapshots
from mindsoccer.live.web.rendering import parts_of, room_context

# A link is often pasted with the message around it.
INVITATION_LINK = re.compile(r"/r/([a-z0-9-]+)", re.IGNORECASE)
MOST_PASTED = 500

ACTS = Limit("room-act", 240, 60)

# Each is called with the room's code and the user, then these fields of the form.
VERBS: dict[str, tuple[Callable[..., None], list[str]]] = {
    "sit": (lobby.join, ["side"]),
    "stand": (lobby.stand_up, []),
    "leave": (lobby.leave, []),
    "ready": (lobby.mark_ready, ["ready"]),
    "team-name": (lobby.name_team, ["side", "name"]),
    "captain": (lobby.name_captain, ["player"]),
    "referee": (lobby.name_referee, ["player"]),
    "no-referee": (lobby.drop_referee, []),
    "remove": (lobby.remove, ["player"]),
    "bot": (lobby.add_bots, ["level", "side"]),
    "start": (lobby.start, []),
    "withdraw-team": (team_games.withdraw_team, ["side"]),
    "line-up": (lineups.line_up, ["player"]),
    "bench": (lineups.put_on_bench, ["player"]),
    "confirm-lineup": (lineups.confirm, ["side"]),
    "start-short": (lineups.start_short, ["side", "allowed"]),
    "substitute": (lineups.substitute, ["player", "replaced"]),
    "stand-in": (presence.replace_with_bot, ["player"]),
    "claim": (presence.claim_win, []),
    "carry-on": (refereeing.carry_on, []),
    "volunteer": (refereeing.volunteer, []),
    "new-referee": (refereeing.replace, ["player"]),
    "resign": (moves.resign, []),
}


class ActForm(forms.Form):
    side = forms.CharField(required=False)
    name = forms.CharField(required=False)
    level = forms.CharField(required=False, empty_value=BotLevel.MEDIUM)
    player = forms.IntegerField(required=False)
    replaced = forms.IntegerField(required=False)
    allowed = forms.BooleanField(required=False)
    ready = forms.BooleanField(required=False)


@never_cache
def room(request: HttpRequest, code: str, *, projector: bool = False) -> HttpResponse:
    snapshot = snapshots.snapshot(code)
    if crowd := crowd_of(snapshot.kind):
        return crowd.page(request, snapshot.code, projector=projector)
    signature = request.GET.get(seals.PASS, "") if projector else ""
    if not seals.may_see(snapshot, request.user.pk, signature):
        return sealed(request, snapshot)
    if projector and not signature and snapshot.viewer(request.user.pk).is_referee and seals.holds(snapshot):
        return redirect(seals.projector_link(snapshot))
    viewer = snapshot.viewer(None if projector else request.user.pk)
    origin = origin_of(request)
    context = room_context(snapshot, viewer, origin)
    context |= {"parts": parts_of(context), "projector": projector, "signature": signature, "now": clock.now_ms()}
    with room_chat.on_page_of(snapshot):
        return render(request, presentation_of(snapshot.kind).page_template, context)


def sealed(request: HttpRequest, room: snapshots.Snapshot) -> HttpResponse:
    sides = [room.team_name(side) for side in room.sides]
    context = {"room": room._replace(state={}), "sides": sides, "why": seals.why(room)}
    return render(request, presentation_of(room.kind).sealed_template, context, status=403)


def find(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "").strip()
    try:
        return redirect(snapshots.find_room(link[1] if (link := INVITATION_LINK.search(code)) else code))
    except NotFound as unknown:
        context = {"code": code[:MOST_PASTED], "error": unknown if code else ""}
        return render(request, "live/find.html", context, status=404 if code else 200)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A visitor becomes a guest in the same step."""
    target = snapshots.find_room(code)
    is_visitor = not request.user.is_authenticated
    with player_or_new_guest(request, request.POST.get("name", "")) as user, transaction.atomic():
        lobby.join(target.code, user)
        if is_visitor:
            lobby.require_own_name(target.code, user)
        lobby.start_if_full(target.code)
    return redirect(target)


@require_POST
def bring_team(request: HttpRequest, code: str, team_id: int) -> HttpResponse:
    user = player(request)
    ACTS.spend(user.pk)
    team_games.bring_team(code, user, team_id)
    return redirect(snapshots.find_room(code))


@require_POST
def act(request: HttpRequest, code: str, verb: str) -> HttpResponse:
    """The socket shows the effect, so there is nothing to send back."""
    if verb not in VERBS:
        raise Http404
    if verb == "volunteer" and not request.user.is_authenticated:
        # Spectators need no name until now.
        return HttpResponseClientRedirect(reverse("accounts:guest", query={"next": reverse("live:room", args=[code])}))
    user, form = player(request), ActForm(request.POST)
    ACTS.spend(user.pk)
    if not form.is_valid():
        raise Invalid(_("This request is malformed."))
    service, fields = VERBS[verb]
    service(code, user, *(form.cleaned_data[name] for name in fields))
    return HttpResponseClientRedirect(reverse("home")) if verb == "leave" else HttpResponse(status=204)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponseClientRedirect(opening.rematch(code, player(request)).get_absolute_url())
