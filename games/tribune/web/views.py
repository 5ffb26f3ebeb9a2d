from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from games.questions.judge import fold
from games.tribune.rooms import hosting, opening, roster
from games.tribune.rooms.scene import read_scene
from games.tribune.web import parts
from games.tribune.web.forms import JoinForm, TribuneOptionsForm
from games.tribune.web.parts import Look, Role
from mindsoccer.accounts.web.access import player, player_or_new_guest
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.opening import UNDER_WAY
from mindsoccer.live.rooms.snapshots import find_room
from mindsoccer.live.web.views import ACTS
from mindsoccer.web.forms import form_page

PLAYERS_LISTED = 50


def new(request: HttpRequest) -> HttpResponse:
    def create(name: str = "", **options: Any) -> HttpResponse:
        with player_or_new_guest(request, name) as host:
            return redirect(opening.open_tribune(host, options))

    initial = {"pack": request.GET.get("pack")}
    return form_page(request, "tribune/new.html", TribuneOptionsForm, create, host=request.user, initial=initial)


def room(request: HttpRequest, code: str, *, projector: bool) -> HttpResponse:
    """The room's own address: the door for a newcomer, the game for a player, and the screen for the host."""
    found, user_id = find_room(code), None if projector else request.user.pk
    is_known = user_id and (user_id == found.host_id or found.tribune_players.filter(user=user_id).exists())
    if not (projector or is_known) and found.status in UNDER_WAY:
        return _door(request, found)
    scene = read_scene(code)
    look = Look(parts.role_of(scene, user_id), get_language() or "", origin_of(request))
    answers = scene.round.answer_count if scene.number else 0
    context = {
        "code": code,
        "title": found.options.get("title"),
        "role": look.role,
        "has_ended": found.status not in UNDER_WAY,
        "projector": projector,
        "in_crowd": True,
        "invitation": parts.invitation(found, look),
        "has_media": "pack" in found.options or found.tribune_rounds.filter(card__has_key="media").exists(),
        "parts": parts.stage_parts(scene, look) | parts.murmur_parts(scene, look, answers),
        "sync": parts.sync(parts.own_facts(scene, user_id, scene.replies.get(user_id or 0))),
    }
    return render(request, "tribune/phone.html" if look.role == Role.PHONE else "tribune/screen.html", context)


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    found = roster.require_tribune(find_room(code))
    return _door(request, found) if request.method == "POST" else redirect(found)


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    """The socket shows the effect. A dialog that is open is told to load itself again."""
    user = player(request)
    ACTS.spend(user.pk)
    hosting.act(code, user, request.POST.dict())
    return HttpResponse(status=204, headers={"HX-Trigger": "tribune:acted"})


@require_GET
@never_cache
def players(request: HttpRequest, code: str) -> HttpResponse:
    """For the host's dialog: the latest to come, or those whose name or table holds what is searched for."""
    scene = read_scene(hosting.require_host(find_room(code), request.user.pk).code)
    wanted = fold(request.GET.get("q", "")[:100])
    found = [each for each in reversed(scene.players.values()) if wanted in fold(f"{each.name} {each.table}")]
    guests = dict(roster.players_of(scene.room).filter(user__is_guest=True).values_list("user", "may_return"))
    # For a guest in a game under way, whether the host has let them back in.
    may_return = guests if scene.room.status in UNDER_WAY else {}
    listed = [(each, bool(scene.processes[each.id]), may_return.get(each.id)) for each in found[:PLAYERS_LISTED]]
    context = {"code": scene.room.code, "players": listed, "more": len(found) - len(listed), "searched": wanted}
    return render(request, "tribune/dialogs/players.html", context)


@require_GET
@never_cache
def answers(request: HttpRequest, code: str) -> HttpResponse:
    """For the host's dialog: all that was typed, once the question has closed."""
    scene = read_scene(hosting.require_host(find_room(code), request.user.pk).code)
    said = parts.said_rows(scene) if scene.phase == "reveal" else []
    context = {"code": scene.room.code, "questionNumber": scene.number, "said": said, "is_host": True}
    context["most_said"] = max((row["times"] for row in said), default=0) or 1
    return render(request, "tribune/dialogs/answers.html", context)


def _door(request: HttpRequest, found: Room) -> HttpResponse:
    def enter(name: str, table: str = "") -> HttpResponse:
        with player_or_new_guest(request, name) as user:
            roster.join(found.code, user, name=name, table=table)
        return redirect(found)

    by_tables = bool(found.options.get("tables"))
    context = {
        "code": found.code,
        "title": found.options.get("title"),
        "in_crowd": True,
        # A form that was sent is told by `join`.
        "closed": None if request.method == "POST" or roster.open_places(found).exists() else roster.why_closed(found),
        "tables": roster.tables_of(found) if by_tables else (),
    }
    initial = {"name": getattr(request.user, "name", "")}
    return form_page(request, "tribune/door.html", JoinForm, enter, context, by_tables=by_tables, initial=initial)
