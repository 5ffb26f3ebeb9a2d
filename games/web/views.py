from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.modes import MODES, ROUNDS
from games.packs.access import playable_names, playable_pack
from games.questions.models import Report
from games.rooms import services, supply
from games.rooms.kind import Quiz, QuizRules
from games.rooms.variants import MOST_ROUNDS, Match, find_variant
from games.web import catalogue, panels, story
from games.web.forms import OptionsForm
from mindsoccer.accounts.models import BotLevel
from mindsoccer.accounts.web.access import player, player_or_new_guest
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import kind_of
from mindsoccer.live.rooms import seals, snapshots
from mindsoccer.live.rooms.events import events_of
from mindsoccer.web.forms import form_page

FIRST_DUEL_QUESTIONS = 3


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", {**panels.catalogue(), "sudden_death": ROUNDS["sudden_death"]})


def modes(request: HttpRequest) -> HttpResponse:
    return render(request, "games/modes.html", {"families": catalogue.FAMILIES})


def mode(request: HttpRequest, slug: str) -> HttpResponse:
    variant = find_variant(slug)

    def create(public: bool = False, name: str = "", **options: Any) -> HttpResponse:
        supply.require(variant, options)
        level = request.POST.get("level", "") if "with_bots" in request.POST else ""
        with player_or_new_guest(request, name) as host:
            return redirect(services.create_game(host, variant, options, public=public, bot_level=level))

    context: dict[str, Any] = {
        "variant": variant,
        "family": catalogue.FAMILY_OF[slug].slug,
        "has_quick_play": slug in Quiz().quick_variants(),
        "bot_levels": BotLevel.choices,
        "level": request.POST.get("level", BotLevel.MEDIUM),
        "modes": MODES if isinstance(variant, Match) and not variant.modes else None,
        "chosen": [MODES[slug] for slug in request.POST.getlist("modes")[:MOST_ROUNDS] if slug in MODES],
    }
    asks_name = not request.user.is_authenticated
    initial = {name: request.GET[name] for name in ("pack", "fill") if request.GET.get(name)}
    if "pack" in initial:
        context |= {"pack": playable_pack(request.user, initial["pack"]), "has_quick_play": False}
    form = partial(OptionsForm, variant=variant, asks_name=asks_name, user=request.user, initial=initial)
    if request.method != "POST":
        # The form is built only when the template has not kept this stamp.
        context |= {"form": SimpleLazyObject(form), "form_stamp": (asks_name, initial, playable_names(request.user))}
        return render(request, "games/mode.html", context)
    return form_page(request, "games/mode.html", form, create, context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    """The shortest way into a game: a brief Duel against a gentle bot."""
    options = {"rounds": FIRST_DUEL_QUESTIONS, "language": (get_language() or "fr").upper()}
    supply.require(MODES["duel"], options)
    with player_or_new_guest(request, request.POST.get("name", "")) as host:
        return redirect(services.create_game(host, MODES["duel"], options, bot_level=BotLevel.EASY))


def summary(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "games/story.html", _story(request, code))


def replay(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "games/replay.html", {**_story(request, code), "replay": True})


@require_POST
def report(request: HttpRequest, code: str, number: int) -> HttpResponse:
    fields = {name: request.POST.get(name, "") for name in ("kind", "comment", "answer")}
    filed = services.report_question(code, player(request), number, **fields)
    if filed.kind == Report.Kind.RIGHT:
        return render(request, "games/dispute.html", {"typed": filed.typed, "status": filed.status})
    return render(request, "games/reported.html", {"status": filed.status})


def _story(request: HttpRequest, code: str) -> dict[str, Any]:
    room = snapshots.snapshot(code)
    if not isinstance(kind_of(room.kind), QuizRules) or not room.is_over or not room.state:
        raise Refused(_("Only a quiz that has been played to its end has a replay."))
    seals.require_sight(room, request.user.pk)
    viewer = room.viewer(request.user.pk)
    chapters = story.tell(events_of(room.id), room, viewer.id)
    if viewer.id:
        story.add_reports(chapters, viewer.id)
    return {
        "room": room._replace(state={}),
        "viewer": viewer,
        "sides": kind_of(room.kind).shape(room.variant).sides,
        "scores": room.state["scores"],
        "chapters": chapters,
    }
