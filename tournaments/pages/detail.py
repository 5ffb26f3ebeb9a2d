"""A tournament's pages, which follow it live."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from mindsoccer.accounts.models import User
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from tournaments.entrants import waiting_list
from tournaments.entrants.scorers import scorers_of
from tournaments.formats.prizes import split
from tournaments.lifecycle import errands
from tournaments.lifecycle.bracket_state import podium_of
from tournaments.models import Dispute, Match, Official, Status, Tournament
from tournaments.pages import boards, panels, sharing
from tournaments.pages.entry_panel import entry_of, panel_of, place_of
from tournaments.people import access, announcements, officials
from tournaments.season import sealing

Page = boards.Page


def link_to(request: HttpRequest, tournament: Tournament) -> str:
    return shareable_origin(origin_of(request)) + tournament.get_absolute_url()


def live(build: Callable[..., Page]) -> Callable[..., HttpResponse]:
    """An open page asks again with the stamp that it has, and gets 204 if nothing has changed."""

    @wraps(build)
    def view(request: HttpRequest, ref: str, **options: Any) -> HttpResponse:
        tournament = access.find_tournament(ref, request.user)
        stamp = boards.stamp_of(tournament)
        if request.GET.get("since") == stamp:
            return HttpResponse(status=204)
        template, context = build(request, tournament, **options)
        link = link_to(request, tournament)
        manages = access.manages(tournament, request.user)
        shared = {
            "tournament": tournament,
            "manages": manages,
            "has_desk": manages and request.user.is_staff,
            "link": link,
        }
        # From its own address, which holds the secret of a private tournament however this page was reached.
        tab = request.path.partition(f"/tournaments/{ref}")[2]
        shared |= {"tab_link": link + tab, "link_preview": sharing.preview_of(tournament)}
        return render(request, template, {"stamp": stamp, **shared, **context})

    return view


@live
def overview(request: HttpRequest, tournament: Tournament) -> Page:
    user, has_started = request.user, tournament.actual_start_date is not None
    context: dict[str, Any] = {
        "tab": "overview",
        **(place_of if has_started else panel_of)(tournament, user),
        "announcements": announcements.shown_to(tournament, user),
    }
    # A whole cup comes to this page as it starts. Until then, a newcomer must find their name as it is.
    facts = partial(_facts, request, tournament)
    reader = f"{get_language()}:{get_current_timezone_name()}:{origin_of(request)}"
    key = f"facts:{tournament.pk}:{tournament.version}:{reader}"
    context["facts_html"] = mark_safe(boards.kept(key, facts) if has_started else facts())
    if tournament.is_finished:
        kinds = set(tournament.disputes.open().values_list("kind", flat=True))
        context["disputed"] = tournament.status == Status.COMPLETED and bool(kinds)
        context["prize_held"] = Dispute.Kind.PRIZE in kinds
    if isinstance(user, User):
        found = _next_matches(tournament, user)
        context["next_matches"] = _next_matches(tournament, user) if errands.open_rooms_now(found) else found
    return "tournaments/overview.html", context


@live
def bracket(request: HttpRequest, tournament: Tournament, projector: bool = False) -> Page:
    return _board_page(request, tournament, "projector" if projector else "bracket")


@live
def standings(request: HttpRequest, tournament: Tournament) -> Page:
    return _board_page(request, tournament, "standings")


@live
def scorers(request: HttpRequest, tournament: Tournament) -> Page:
    return "tournaments/scorers.html", {"tab": "scorers", "scorers": scorers_of(tournament)}


@live
def groups(request: HttpRequest, tournament: Tournament) -> Page:
    return _board_page(request, tournament, "groups")


def _next_matches(tournament: Tournament, user: User) -> list[Match]:
    return [match for match in panels.next_matches_of(user) if match.tournament == tournament]


def _board_page(request: HttpRequest, tournament: Tournament, name: str) -> Page:
    board = boards.Board.of(name, request.GET.get("round", ""), origin_of(request))
    own_id = None if name == "projector" else _own_id(request, tournament)
    html = boards.marked(boards.rendered(tournament, board), own_id)
    template = "tournaments/projector.html" if name == "projector" else "tournaments/board.html"
    return template, {"tab": name, "board": board, "board_html": html, "own_id": own_id}


def _own_id(request: HttpRequest, tournament: Tournament) -> int | None:
    """The id by which the reader's entry is known, if they have one."""
    if tournament.is_for_teams and isinstance(request.user, User) and (own := entry_of(tournament, request.user)):
        return own.user_id
    return request.user.pk


def _facts(request: HttpRequest, tournament: Tournament) -> str:
    """The prizes, the rules and the entries, which are the same for every reader."""
    order = ("seed", "pk") if tournament.actual_start_date else ("pk",)
    entries = tournament.registrations.entered().select_related("user").order_by(*order)
    listed = list(entries.values_list("user", "status"))
    count = len(listed) if tournament.actual_start_date else tournament.max_participants
    places = [[place] for place in range(1, min(count, len(tournament.shares)) + 1)]
    context = {
        "tournament": tournament,
        "link": link_to(request, tournament),
        "entries": entries,
        "entries_stamp": tournament.actual_start_date and listed,
        "taken": len(listed),
        "line": waiting_list.line_of(tournament),
        "pool": tournament.pool_for(count),
        "prizes": split(tournament.pool_for(count), tournament.shares, places).items(),
        "co_organisers": officials.in_role(tournament, Official.Role.CO_ORGANISER),
        "questions": sealing.sources_of_questions(tournament),
        "podium": podium_of(tournament),
    }
    return render_to_string("tournaments/parts/facts.html", context)
