"""The match page, and the forms that the admin's page of a match shares with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.errors import Invalid, NotFound, Refused
from tournaments.models import Match
from tournaments.pages import forms, panels
from tournaments.people import access
from tournaments.people.chat import MATCH_CHAT
from tournaments.scoring import disputes, evidence, player_reports, results

Check = Callable[[Match, User], None]


@dataclass(frozen=True)
class MatchAction:
    form: type[forms.MatchForm]
    verb: Callable[..., object]
    # Who may do it at all, and whether there is any point just now. Both raise `Refused`.
    permit: Check
    check: Callable[[Match], None]
    thanks: StrOrPromise

    def obstacle(self, match: Match, user: User) -> str:
        try:
            self.permit(match, user)
            self.check(match)
        except Refused as refusal:
            return str(refusal)
        return ""


ACTIONS = {
    "report": MatchAction(
        forms.ReportForm,
        player_reports.report_score,
        access.require_captain,
        player_reports.require_reportable,
        _("Score reported"),
    ),
    "evidence": MatchAction(
        forms.EvidenceForm, evidence.upload, access.require_player, results.require_live, _("File sent")
    ),
    "dispute": MatchAction(
        forms.DisputeForm, disputes.open_dispute, disputes.require_disputant, results.require_live, _("Dispute opened")
    ),
    "score": MatchAction(
        forms.ResultForm, results.enter_score, results.require_scorer, results.require_scorable, _("Result entered")
    ),
    "forfeit": MatchAction(
        forms.ForfeitForm, results.declare_forfeit, results.require_scorer, results.require_overdue, _("Result entered")
    ),
}


def with_forms(
    request: HttpRequest, match: Match, template: str, context: dict[str, Any], *, then: str = ""
) -> HttpResponse:
    """Shows the match with the forms that its reader can use, and carries out the one that was sent."""
    user = player(request)
    obstacles = {name: action.obstacle(match, user) for name, action in ACTIONS.items()}
    shown = {name: ACTIONS[name].form(match=match, prefix=name) for name in ACTIONS if not obstacles[name]}
    if request.method == "POST":
        name = request.POST.get("do", "")
        if name not in ACTIONS:
            raise Invalid(_("This page has expired. Go back, reload it and try again."))
        action = ACTIONS[name]
        # The verb makes the other checks, so that its refusal comes back with what was typed.
        access.require_insider(match, user)
        form = shown[name] = action.form(request.POST, request.FILES, match=match, prefix=name)
        if form.is_valid():
            try:
                action.verb(match, user, **form.cleaned_data)
            except Refused as refusal:
                refusal.add_to(form)
            else:
                messages.success(request, action.thanks)
                return redirect(then or request.path)
    context |= {"match": match, "tournament": match.tournament, "forms": shown, "obstacles": obstacles}
    context["manages"] = access.manages(match.tournament, user)
    return render(request, template, (file_of(match) if access.is_insider(match, user) else {}) | context)


def file_of(match: Match) -> dict[str, Any]:
    """What only the players, the organiser and the admins see."""
    entries = match.tournament.registrations.entered().filter(user__in=match.players)
    return {
        "chat_key": MATCH_CHAT.key(match.pk),
        "accounts": entries.exclude(game_account=None).select_related("user", "game_account"),
        "evidence": match.evidence.select_related("user"),
        "reports": match.reports.filter(revision=match.revision).select_related("user"),
        "disputes": match.disputes.select_related("opened_by"),
    }


def page(request: HttpRequest, match_id: int) -> HttpResponse:
    """A visitor who follows a public bracket gets what a spectator does, without being asked for a name."""
    if request.method == "GET" and not request.user.is_authenticated:
        with suppress(NotFound):
            match = access.find_match(match_id, None)
            stamp = _stamp_of(match, None)
            if request.GET.get("since") == stamp:
                return HttpResponse(status=204)
            context = {"match": match, "tournament": match.tournament, "stamp": stamp}
            return render(request, "tournaments/match.html", context)
    return _players_page(request, match_id)


@player_required
def _players_page(request: HttpRequest, match_id: int) -> HttpResponse:
    user = player(request)
    match = access.find_match(match_id, user)
    following = panels.upcoming(user).filter(tournament=match.tournament).exclude(pk=match.pk)
    following = following if user.pk in match.people else following.none()
    stamp = _stamp_of(match, following.first())
    if request.GET.get("since") == stamp:
        return HttpResponse(status=204)
    context = {"stamp": stamp, "next_matches": following, "plays": user.pk in match.people}
    context["may_consent"] = user.pk in match.players and match.side_of(user.pk) not in match.agreed_by
    context["has_reported"] = match.reports.filter(revision=match.revision, user=user).exists
    return with_forms(request, match, "tournaments/match.html", context)


def _stamp_of(match: Match, following: Match | None) -> str:
    """Other matches' results must not redraw a page on which someone is typing."""
    latest = (match.deeds.first(), match.evidence.last(), following)
    wait = (match.room.status, bool(match.room.obstacle)) if match.room else ()
    facts = [
        match.status,
        match.revision,
        match.is_overdue,
        match.is_ahead,
        match.awaits_consent,
        *match.agreed_by,
        *wait,
    ]
    return "-".join(map(str, [*facts, *(row and row.pk for row in latest)]))
