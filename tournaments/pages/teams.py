"""A team's tournaments, fixtures and record, for its own pages."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest
from django.template import Context

from mindsoccer.accounts.web.access import player
from mindsoccer.teams.models import Team
from tournaments.entrants import rosters
from tournaments.models import Match, Registration, Status, Tournament
from tournaments.people import access
from tournaments.season.feeds import agenda_of_team

LATEST_TOURNAMENTS = 20
MOST_SHOWN = 10
# In the session: the tournament that a captain left in order to make or fill their team.
ENTERING = "entering"


def readiness(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For the page of registration: the teams that the reader leads, if none of them has enough players."""
    led = Team.objects.active().filter(captain=player(request)).annotate(size=Count("members"))
    if any(team.size >= tournament.team_size for team in led):
        return {}
    request.session[ENTERING] = tournament.pk
    return {"has_no_team": True, "short_teams": [(team, tournament.team_size - team.size) for team in led]}


def next_step(context: Context) -> dict[str, Any] | None:
    """For the page where a team is managed: the tournaments that it is in, or on its way to."""
    team, user = context["team"], context["user"]
    entries = Registration.objects.entered().filter(team=team).select_related("tournament")
    step: dict[str, Any] = {"entered": [entry.tournament for entry in entries.filter(tournament__status=Status.OPEN)]}
    playing = list(entries.filter(status=Registration.Status.REGISTERED, tournament__status=Status.IN_PROGRESS))
    frozen = rosters.rosters_of(playing)
    step["playing"] = [(entry.tournament, frozen[entry.pk]) for entry in playing]
    wanted = Tournament.objects.filter(pk=context["request"].session.get(ENTERING), status=Status.OPEN).first()
    if wanted and user.pk == team.captain_id and access.may_see(wanted, user) and not access.is_entered(wanted, user):
        step |= {"wanted": wanted, "missing": max(0, wanted.team_size - len(context["members"]))}
    return step


def season(context: Context) -> dict[str, Any] | None:
    """Of the tournaments that the reader may see."""
    team = context["team"]
    entries = Registration.objects.entered().filter(team=team).exclude(tournament__status=Status.CANCELLED)
    latest = entries.select_related("tournament").order_by("-tournament__start_date")[:LATEST_TOURNAMENTS]
    tournaments = [entry.tournament for entry in latest if access.may_see(entry.tournament, context.get("user"))]
    public = entries.filter(tournament__visibility="public").values("tournament")
    visible = Q(tournament__in=tournaments) | Q(tournament__in=public)
    matches = Match.objects.current().filter(Q(team1=team) | Q(team2=team), visible)
    matches = matches.select_related("tournament", "player1", "player2")
    played = matches.filter(status=Match.Status.COMPLETED).exclude(outcome=Match.Outcome.LEVEL)
    verdicts = [(match, _verdict(match, team.pk)) for match in played.order_by("-completed_at", "-pk")]
    to_come = [each for each in agenda_of_team(team) if each.tournament in tournaments and not each.fixture.is_over]
    return {
        "tournaments": tournaments,
        "appointments": to_come[:MOST_SHOWN],
        "results": verdicts[:MOST_SHOWN],
        "record": dict(Counter(verdict for _match, verdict in verdicts)),
    }


def _verdict(match: Match, team_id: int) -> str:
    if winner := match.winning_entrant:
        return "won" if winner.team and winner.team.pk == team_id else "lost"
    return "drawn" if match.outcome == Match.Outcome.PLAYED else "lost"
