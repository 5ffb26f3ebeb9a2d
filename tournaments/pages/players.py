"""Registering, claiming, checking in, withdrawing, game accounts and badges."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.web.forms import form_page
from tournaments.entrants import by_name, check_in, eligibility, places
from tournaments.lifecycle import entries
from tournaments.models import BadgeApplication, GameAccount
from tournaments.money import escrow
from tournaments.pages import teams
from tournaments.pages.entry_forms import ClaimForm, EntryForm, account_id
from tournaments.pages.entry_panel import panel_of
from tournaments.pages.forms import ApplicationForm, GameAccountForm
from tournaments.people import access, badges, game_accounts


@account_required
def register(request: HttpRequest, ref: str) -> HttpResponse:
    """Also joins the waiting list, when that is the button that was pressed."""
    user = player(request)
    tournament = access.find_tournament(ref, user)
    if tournament.registrations.entered().filter(user=user).exists():  # A second tap, or the back button.
        return redirect(tournament)

    @transaction.atomic
    def submit(entry_fee: int, team_id: int | None = None, **named: Any) -> HttpResponse:
        account = account_id(tournament, user, **named)
        if "wait" in request.POST:
            entries.join_waiting_list(tournament, user, account, team_id=team_id)
            messages.success(request, _("You are on the waiting list."))
        else:
            entries.register(tournament, user, account, team_id=team_id, agreed_fee=entry_fee)
            messages.success(request, _("Your registration is confirmed."))
        return redirect(tournament)

    context = {"tournament": tournament, **panel_of(tournament, user)}
    context["left"] = context["balance"] - places.fee_of(tournament)
    context["barred"] = eligibility.barred(tournament, {user.pk: True}).get(user.pk)
    if tournament.is_for_teams:
        context |= teams.readiness(request, tournament)
    return form_page(request, "tournaments/register.html", EntryForm, submit, context, tournament=tournament, user=user)


def claim(request: HttpRequest, key: str) -> HttpResponse:
    """A visitor sees what the link is for, before being asked for an account."""
    entry, user = by_name.find_unclaimed(key), request.user
    context = {"tournament": entry.tournament, "entry": entry}
    if not (isinstance(user, User) and user.has_account):
        return render(request, "tournaments/claim.html", context)

    @transaction.atomic
    def submit(team_id: int | None = None, plays: bool = True, **named: Any) -> HttpResponse:
        by_name.claim(key, user, account_id(entry.tournament, user, **named), team_id=team_id or None, plays=plays)
        messages.success(request, _("Your registration is confirmed."))
        return redirect(entry.tournament)

    return form_page(request, "tournaments/claim.html", ClaimForm, submit, context, entry=entry, user=user)


@require_POST
@account_required
def confirm_presence(request: HttpRequest, ref: str) -> HttpResponse:
    tournament = access.find_tournament(ref, request.user)
    check_in.check_in(tournament, player(request))
    return redirect(tournament)


@require_POST
@account_required
def withdraw(request: HttpRequest, ref: str) -> HttpResponse:
    tournament = access.find_tournament(ref, request.user)
    entries.withdraw(tournament, player(request), only_if_refunded="forfeit" not in request.POST)
    messages.success(request, _("You have withdrawn from this tournament."))
    return redirect(tournament)


@account_required
def accounts(request: HttpRequest) -> HttpResponse:
    def submit(game_type: str, game_username: str) -> HttpResponse:
        game_accounts.add(player(request), game_type, game_username)
        return redirect("tournaments:accounts")

    context = {"accounts": GameAccount.objects.filter(user=player(request))}
    return form_page(request, "tournaments/accounts.html", GameAccountForm, submit, context)


@require_POST
@account_required
def remove_account(request: HttpRequest, account_id: int) -> HttpResponse:
    game_accounts.remove(player(request), account_id)
    return redirect("tournaments:accounts")


def organise(request: HttpRequest) -> HttpResponse:
    """A visitor reads how it works, before being asked for an account."""
    context = {"certified_fee": escrow.CERTIFIED_FEE}
    if request.method == "GET" and not (isinstance(request.user, User) and request.user.has_account):
        return render(request, "tournaments/organise.html", context)
    return _apply(request, context)


@account_required
def _apply(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    user = player(request)

    def submit(motivation: str) -> HttpResponse:
        badges.apply(user, motivation)
        return redirect("tournaments:organise")

    context |= {
        "is_organiser": badges.is_organiser(user),
        "application": BadgeApplication.objects.filter(user=user).last(),
        "fee": escrow.creation_fee(user),
    }
    return form_page(request, "tournaments/organise.html", ApplicationForm, submit, context)
