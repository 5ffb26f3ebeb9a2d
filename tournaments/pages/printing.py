"""Sheets of A4 for the notice board and the referees' table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.teams.models import MOST_PLAYERS
from tournaments.entrants.scorers import scorers_of
from tournaments.lifecycle import planning
from tournaments.models import RosterMember, Tournament
from tournaments.pages import bracket_layout
from tournaments.people import access
from tournaments.season.fixtures import all_in, rounds_of

Context = dict[str, Any]
TOP_SCORERS = 20


def fixtures(tournament: Tournament, round_number: str) -> Context:
    rounds = rounds_of(tournament)
    return {"rounds": rounds, "is_dated": any(each.starts_at or each.venue or each.referee for each in all_in(rounds))}


def tables(tournament: Tournament, round_number: str) -> Context:
    if (state := planning.state_of(tournament)) is None:
        return {}
    groups = state.groups()
    is_ranked = not groups or tournament.departures_at_draw is not None
    scorers = scorers_of(tournament)[:TOP_SCORERS]
    return {"groups": groups, "standings": state.standings() if is_ranked else [], "scorers": scorers}


def bracket(tournament: Tournament, round_number: str) -> Context:
    state = planning.state_of(tournament) if tournament.is_knock_out else None
    return {"sections": bracket_layout.tree(state, 1) if state else []}


def score_sheets(tournament: Tournament, round_number: str) -> Context:
    """One that is blank, or one for each match of a round."""
    rounds = rounds_of(tournament)
    chosen = next((each for each in rounds if str(each.number) == round_number), None)
    rosters: dict[int, list[str]] = {}
    members = RosterMember.objects.current().filter(entry__tournament=tournament, plays=True)
    for member in members.select_related("user"):
        rosters.setdefault(member.entry_id, []).append(member.user.name)
    sheets = []
    for fixture in chosen.by_date if chosen else [None]:
        entries = fixture.entries if fixture else (None, None)
        names = [[*(rosters.get(entry.pk, []) if entry else []), *[""] * MOST_PLAYERS] for entry in entries]
        players = list(zip(*names, strict=False))[:MOST_PLAYERS] if tournament.is_for_teams else []
        sheets.append({"fixture": fixture, "entries": entries, "players": players})
    games = [gettext("Game %(number)s") % {"number": number} for number in range(1, tournament.best_of + 1)]
    lines = tournament.game.parts(tournament.quiz_mode, tournament.quiz_rounds) or games
    return {"rounds": rounds, "chosen": chosen, "score_sheets": sheets, "lines": lines}


class Sheet(NamedTuple):
    title: StrOrPromise
    content: Callable[[Tournament, str], Context]


SHEETS = {
    "fixtures": Sheet(_("Fixtures"), fixtures),
    "tables": Sheet(_("Standings"), tables),
    "bracket": Sheet(_("Bracket"), bracket),
    "score_sheet": Sheet(_("Score sheet"), score_sheets),
}


def page(request: HttpRequest, ref: str) -> HttpResponse:
    tournament = access.find_tournament(ref, request.user)
    if (slug := request.GET.get("sheet", "fixtures")) not in SHEETS:
        raise Http404
    offered = {name: sheet.title for name, sheet in SHEETS.items() if name != "bracket" or tournament.is_knock_out}
    context = {"tournament": tournament, "offered": offered, "slug": slug, "title": SHEETS[slug].title}
    content = SHEETS[slug].content(tournament, request.GET.get("round", ""))
    return render(request, f"tournaments/print/{slug}.html", context | content)
