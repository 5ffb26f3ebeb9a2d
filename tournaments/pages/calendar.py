"""A tournament's public calendar, « My matches », and the feeds of both."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template import Context
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.errors import Forbidden, Invalid
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models.rooms import Room
from mindsoccer.teams.models import Team
from mindsoccer.teams.people.access import find_team, require_manager
from tournaments.models import Feed, Match, Official, Tournament
from tournaments.pages.detail import Page, live
from tournaments.people import access
from tournaments.season import arranging, dismissing, feeds
from tournaments.season.fixtures import CalendarRound, rounds_of

FIXTURES_A_PAGE = 150
LATEST_RESULTS = 20

_rooms = Prepared(lambda pk: Room.objects.filter(pk=pk).defer("state"))
_matches = Prepared(lambda pk: Match.objects.filter(pk=pk).select_related("tournament"))


class AnswerForm(forms.Form):
    agrees = forms.BooleanField(required=False)
    date = forms.DateTimeField()


def paged(request: HttpRequest, rounds: list[CalendarRound]) -> Any:
    """Whole rounds, from the page of the first that is not over."""
    size = max(1, FIXTURES_A_PAGE // max((len(round_.fixtures) for round_ in rounds), default=1))
    current = next((index for index, round_ in enumerate(rounds) if not round_.is_over), 0)
    return Paginator(rounds, size).get_page(request.GET.get("page", current // size + 1))


@live
def calendar(request: HttpRequest, tournament: Tournament) -> Page:
    rounds = rounds_of(tournament)
    drawn = {entry for round_ in rounds for fixture in round_.fixtures for entry in fixture.entries if entry}
    chosen = next((entry for entry in drawn if str(entry.pk) == request.GET.get("entry")), None)
    for round_ in rounds if chosen else ():
        round_.fixtures = [fixture for fixture in round_.fixtures if chosen in fixture.entries]
    rounds = [round_ for round_ in rounds if round_.fixtures]
    context = {"page": paged(request, rounds), "entries": sorted(drawn, key=str), "chosen": chosen}
    return "tournaments/season/calendar.html", {"tab": "calendar", **context}


@player_required
def mine(request: HttpRequest) -> HttpResponse:
    user = player(request)
    roles = Official.objects.filter(user=user, role=Official.Role.REFEREE, has_left=False)
    panels = roles.filter(tournament__status__in=["open", "in_progress"]).select_related("tournament")
    feed = Feed.objects.get_or_create(user=user)[0]
    return _agenda(request, feed, feeds.agenda_of(user), may_renew=True, panels=panels)


@player_required
def of_team(request: HttpRequest, team_id: int) -> HttpResponse:
    team, user = find_team(team_id), player(request)
    if not _belongs(user, team):
        raise Forbidden(_("Only the members of this team can see its calendar's address."))
    if request.method == "POST":
        require_manager(team, user)
    feed = Feed.objects.get_or_create(team=team)[0]
    return _agenda(request, feed, feeds.agenda_of_team(team), may_renew=team.is_run_by(user.pk), team=team)


@require_safe
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    found = get_object_or_404(Feed, secret=secret)
    body = feeds.as_icalendar(found, shareable_origin(origin_of(request)))
    return HttpResponse(body, content_type="text/calendar; charset=utf-8", headers={"Cache-Control": "private"})


@require_POST
@player_required
def answer(request: HttpRequest, match_id: int) -> HttpResponse:
    match, form = access.find_match(match_id, request.user), AnswerForm(request.POST)
    access.require_captain(match, player(request))
    if not form.is_valid():
        raise Invalid(_("This page has expired. Go back, reload it and try again."))
    arranging.answer_proposal(match, player(request), **form.cleaned_data)
    messages.success(request, _("Your answer was sent."))
    return redirect(match)


@require_POST
@player_required
def step_down(request: HttpRequest, ref: str) -> HttpResponse:
    tournament, user = access.find_tournament(ref, request.user), player(request)
    dismissing.dismiss(tournament, user, user, Official.Role.REFEREE)
    messages.success(request, _("You no longer referee in this tournament."))
    return redirect("tournaments:my-matches")


def room_occasion(context: Context) -> dict[str, Any] | None:
    """By the room's key, since a match that was moved has let go of its first room."""
    room = context["room"]
    if room.host or not (key := next((row.key for row in _rooms(room.id) if row.is_bracket_match), None)):
        return None
    match = next(iter(_matches(int(key.split(":")[1]))), None)
    is_shown = match and (context.get("projector") or access.may_see(match.tournament, context.get("user")))
    return {"match": match} if is_shown else None


def team_calendar(context: Context) -> dict[str, Any] | None:
    return {} if _belongs(context.get("user"), context["team"]) else None


def _belongs(visitor: object, team: Team) -> bool:
    return isinstance(visitor, User) and Team.objects.of(visitor).filter(pk=team.pk).exists()


def _agenda(request: HttpRequest, feed: Feed, agenda: list[feeds.Appointment], **context: Any) -> HttpResponse:
    if request.method == "POST":
        feeds.renew(feed)
        messages.success(request, _("The calendar has a new address. The old one no longer works."))
        return redirect(request.path)
    link = shareable_origin(origin_of(request)) + feed.get_absolute_url()
    context |= {"link": link, "subscription": f"webcal://{link.partition('://')[2]}"}
    context["coming"] = [each for each in agenda if not each.fixture.is_over]
    context["played"] = [each for each in reversed(agenda) if each.fixture.is_over][:LATEST_RESULTS]
    return render(request, "tournaments/season/agenda.html", context)
