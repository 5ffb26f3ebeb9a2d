from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import Context
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import services, story, supply
from games.forms import OptionsForm
from games.kind import Quiz
from games.modes import MODES, ROUNDS
from games.variants import MATCHES, MOST_ROUNDS, Match, find_variant
from mindsoccer.accounts import services as accounts
from mindsoccer.accounts.access import player
from mindsoccer.accounts.forms import name_field
from mindsoccer.accounts.models import BotLevel, User
from mindsoccer.errors import Refused
from mindsoccer.live import snapshots
from mindsoccer.live.events import events_of
from mindsoccer.live.models import Room

FIRST_DUEL_QUESTIONS = 3


def catalogue(context: Context | None = None) -> dict[str, Any]:
    modes = MODES.values()
    return {
        "families": [
            (_("One against one"), [mode for mode in modes if not mode.solo and mode.most_per_side == 1]),
            (_("On your own"), [mode for mode in modes if mode.solo]),
            (_("In teams of 1 to 5"), [mode for mode in modes if not mode.solo and mode.most_per_side > 1]),
            (_("Matches"), list(MATCHES.values())),
        ]
    }


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", {**catalogue(), "sudden_death": ROUNDS["sudden_death"]})


def mode(request: HttpRequest, slug: str) -> HttpResponse:
    variant = find_variant(slug)

    form = OptionsForm(request.POST if request.method == "POST" else None, variant=variant)
    if not request.user.is_authenticated:
        form.fields["name"] = name_field()
    if form.is_valid():
        try:
            return redirect(_create(request, form))
        except Refused as refusal:
            refusal.add_to(form)
    context = {
        "form": form,
        "variant": variant,
        "has_quick_play": slug in Quiz().quick_variants(),
        "bot_levels": BotLevel.choices,
        "level": request.POST.get("level", BotLevel.MEDIUM),
        "modes": MODES if isinstance(variant, Match) and not variant.modes else None,
        "chosen": [MODES[slug] for slug in request.POST.getlist("modes")[:MOST_ROUNDS] if slug in MODES],
    }
    return render(request, "games/mode.html", context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    """The shortest way into a game: a brief Duel against a gentle bot."""
    options = {"rounds": FIRST_DUEL_QUESTIONS, "language": (get_language() or "fr").upper()}
    host = _host(request, request.POST.get("name", ""))
    return redirect(services.create_game(host, MODES["duel"], options, bot_level=BotLevel.EASY))


def summary(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "games/story.html", _story(request, code))


def replay(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "games/replay.html", {**_story(request, code), "replay": True})


@require_POST
def report(request: HttpRequest, code: str, number: int) -> HttpResponse:
    kind, comment = request.POST.get("kind", ""), request.POST.get("comment", "")
    services.report_question(code, player(request), number, kind=kind, comment=comment)
    return render(request, "games/reported.html")


def _story(request: HttpRequest, code: str) -> dict[str, Any]:
    room = snapshots.snapshot(code)
    if room.kind != Quiz.slug or not room.is_over or not room.state:
        raise Refused(_("Only a quiz that has been played to its end has a replay."))
    viewer = room.viewer(request.user.pk)
    return {
        "room": room._replace(state={}),
        "viewer": viewer,
        "sides": Quiz().shape(room.variant).sides,
        "scores": room.state["scores"],
        "chapters": story.tell(events_of(room.id), room, viewer.id),
    }


def _create(request: HttpRequest, form: OptionsForm) -> Room:
    # A lobby's options cannot be changed, so say now what the start would say.
    if lacking := supply.missing(form.variant, form.options):
        raise supply.refusal(lacking)
    host = _host(request, form.cleaned_data.get("name", ""))
    level = request.POST.get("level", "") if "with_bots" in request.POST else ""
    return services.create_game(host, form.variant, form.options, public=form.cleaned_data["public"], bot_level=level)


def _host(request: HttpRequest, name: str) -> User:
    """A visitor becomes a guest on the way."""
    if not request.user.is_authenticated:
        auth.login(request, accounts.create_guest(request, name))
    return player(request)
