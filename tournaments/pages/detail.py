"""A tournament's pages, which follow it live."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mindsoccer.accounts.models import User
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from tournaments.entrants.places import why_closed
from tournaments.entrants.scorers import scorers_of
from tournaments.formats.fixtures import Bracket, Fixture
from tournaments.formats.prizes import split
from tournaments.lifecycle import planning
from tournaments.lifecycle.bracket_state import BracketState, podium_of, standings_of
from tournaments.models import Dispute, Official, Status, Tournament
from tournaments.pages import bracket_layout, group_layout, panels, sharing
from tournaments.pages.entry_panel import entry_of, panel_of
from tournaments.people import access, announcements, officials
from tournaments.season import sealing

Page = tuple[str, dict[str, Any]]
# The most players whose whole tree is shown unasked. With more, it starts at the round in play.
WHOLE_TREE, WHOLE_TREE_PROJECTED = 16, 64


def link_to(request: HttpRequest, tournament: Tournament) -> str:
    return shareable_origin(origin_of(request)) + tournament.get_absolute_url()


def live(build: Callable[..., Page]) -> Callable[..., HttpResponse]:
    """An open page asks again with the stamp that it has, and gets 204 if nothing has changed."""

    @wraps(build)
    def view(request: HttpRequest, ref: str, **options: Any) -> HttpResponse:
        tournament = access.find_tournament(ref, request.user)
        # Registration and check-in follow the clock, not with a change.
        stamp = f"{tournament.version}-{bool(why_closed(tournament, 0))}-{tournament.is_checking_in}"
        if request.GET.get("since") == stamp:
            return HttpResponse(status=204)
        template, context = build(request, tournament, **options)
        link = link_to(request, tournament)
        shared = {"tournament": tournament, "manages": access.manages(tournament, request.user), "link": link}
        # From its own address, which holds the secret of a private tournament however this page was reached.
        tab = request.path.partition(f"/tournaments/{ref}")[2]
        shared |= {"tab_link": link + tab, "link_preview": sharing.preview_of(tournament)}
        if tournament.is_for_teams and isinstance(request.user, User) and (own := entry_of(tournament, request.user)):
            shared["own_id"] = own.user_id
        return render(request, template, {"stamp": stamp, **shared, **context})

    return view


@live
def overview(request: HttpRequest, tournament: Tournament) -> Page:
    players = list(tournament.registrations.entered().select_related("user").order_by("seed", "pk"))
    started = bool(tournament.actual_start_date)
    count = len(players) if started else tournament.max_participants
    places = [[place] for place in range(1, min(count, len(tournament.shares)) + 1)]
    context: dict[str, Any] = {
        "tab": "overview",
        "entries": players if started else sorted(players, key=lambda entry: entry.pk),
        **panel_of(tournament, request.user),
        "pool": tournament.pool_for(count),
        "prizes": split(tournament.pool_for(count), tournament.shares, places).items(),
        "announcements": announcements.shown_to(tournament, request.user),
        "co_organisers": officials.in_role(tournament, Official.Role.CO_ORGANISER),
        "questions": sealing.sources_of_questions(tournament),
        "podium": podium_of(tournament),
        "disputed": tournament.status == Status.COMPLETED and tournament.disputes.open().exists(),
        "prize_held": tournament.disputes.open().filter(kind=Dispute.Kind.PRIZE).exists(),
    }
    if isinstance(user := request.user, User):
        context["next_matches"] = panels.upcoming(user).filter(tournament=tournament)
    return "tournaments/overview.html", context


@live
def bracket(request: HttpRequest, tournament: Tournament, projector: bool = False) -> Page:
    template = "tournaments/projector.html" if projector else "tournaments/bracket.html"
    context: dict[str, Any] = {"tab": "bracket", "projector": projector}
    if not tournament.matches.current().exists():
        return template, context
    state = BracketState(tournament)
    if projector and _is_in_groups(tournament):
        return template, context | {"screens": group_layout.screens(group_layout.group_cards(state))}
    rounds = _by_number(fixture for fixture in state.draw.fixtures if not fixture.spot.group)
    layout, first = tournament.group_layout(len(state.entries)), min(rounds.values())
    size = layout.places if layout else len(state.entries)
    whole = tournament.is_knock_out and size <= (WHOLE_TREE_PROJECTED if projector else WHOLE_TREE)
    shown = rounds.get(
        request.GET.get("round", ""), first if whole else max(first, bracket_layout.current_round(state))
    )
    if tournament.is_knock_out:
        context["sections"] = bracket_layout.tree(state, shown)
    else:
        context["column"] = bracket_layout.columns_of(state, Bracket.MAIN)[shown - 1]
        context["standings"] = state.standings()[:WHOLE_TREE] if projector else []
    waits = any(match.needs_decisive_score for match in state.matches.values())
    return template, context | {"rounds": rounds.values(), "shown": shown, "waits": waits}


@live
def standings(request: HttpRequest, tournament: Tournament) -> Page:
    if _is_in_groups(tournament):
        return "tournaments/groups.html", {"tab": "standings", "groups": planning.groups_of(tournament)}
    return "tournaments/standings.html", {"tab": "standings", "standings": standings_of(tournament)}


@live
def scorers(request: HttpRequest, tournament: Tournament) -> Page:
    return "tournaments/scorers.html", {"tab": "scorers", "scorers": scorers_of(tournament)}


@live
def groups(request: HttpRequest, tournament: Tournament) -> Page:
    if not (tournament.draw_format.has_groups and (state := planning.state_of(tournament))):
        return "tournaments/groups.html", {"tab": "groups"}
    rounds = _by_number(fixture for fixture in state.draw.fixtures if fixture.spot.group)
    shown = rounds.get(request.GET.get("round", ""))
    cards = group_layout.group_cards(state, shown)
    return "tournaments/groups.html", {"tab": "groups", "groups": cards, "rounds": rounds.values(), "shown": shown}


def _is_in_groups(tournament: Tournament) -> bool:
    return tournament.draw_format.has_groups and tournament.departures_at_draw is None


def _by_number(fixtures: Iterable[Fixture]) -> dict[str, int]:
    """Their rounds, as `?round=` names them."""
    return {str(number): number for number in sorted({fixture.spot.round for fixture in fixtures})}
