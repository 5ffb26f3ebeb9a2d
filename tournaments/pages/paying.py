"""Paying what is missing of an entry fee."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.web.forms import form_page
from tournaments.models import Tournament
from tournaments.money import paying
from tournaments.pages.entry_forms import EntryForm, account_id, teams_led_by
from tournaments.people import access
from wallet.payments import providers
from wallet.web.payment_views import go_and_pay


def offer(tournament: Tournament, user: User) -> dict[str, Any]:
    """What `parts/missing.html` shows."""
    amount = paying.amount_to_pay(tournament, user)
    if not providers.is_set():
        return {"amount": amount}
    form = EntryForm(tournament=tournament, user=user)
    return {
        "amount": amount,
        "form": form,
        # The tournament's page redraws itself, which would wipe what was being typed.
        "needs_a_page": any(not field.value() for field in form.visible_fields() if field.widget_type != "checkbox"),
        "is_held": tournament.reservations.holding().filter(user=user).exists(),
        "may_hold": paying.may_hold(tournament, user),
        "begun": paying.under_way(tournament, user).last(),
    }


@account_required
def pay(request: HttpRequest, ref: str) -> HttpResponse:
    user = player(request)
    tournament = access.find_tournament(ref, user)
    if access.is_entered(tournament, user):
        return redirect(tournament)
    has_no_team = tournament.is_for_teams and not teams_led_by(user)
    owes_nothing = request.method == "GET" and not paying.amount_to_pay(tournament, user)
    if has_no_team or owes_nothing or not providers.is_set():
        return redirect("tournaments:register", ref)

    def submit(entry_fee: int, team_id: int | None = None, **named: Any) -> HttpResponse:
        chosen = {"account_id": account_id(tournament, user, **named), "team_id": team_id}
        if top_up := paying.start(tournament, user, origin_of(request), agreed_fee=entry_fee, **chosen):
            return go_and_pay(top_up)
        messages.success(request, _("Your registration is confirmed."))
        return redirect(tournament)

    context = {"tournament": tournament, "offer": offer(tournament, user)}
    return form_page(request, "tournaments/pay.html", EntryForm, submit, context, tournament=tournament, user=user)
