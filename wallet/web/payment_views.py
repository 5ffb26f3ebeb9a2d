"""Topping up and withdrawing."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from mindsoccer.accounts.guarding import addresses
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.errors import Invalid
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.web.forms import form_page
from wallet import ledger
from wallet.amounts import parse_amount
from wallet.models import Direction, Funding
from wallet.payments import approvals, checkout, following, funding, phones, providers, valuation
from wallet.web import forms

LATEST_REQUESTS = 8


@account_required
def ask(request: HttpRequest, direction: str) -> HttpResponse:
    """`?amount=` fills the amount in. `?by=hand` goes round the site's provider."""
    valuation.require_money()
    user, withdrawing = player(request), direction == Direction.WITHDRAWAL
    instructions = funding.instructions(direction)
    # Money leaves by hand only where the administrators have said how.
    by_hand = request.GET.get("by") == "hand" and bool(instructions or not withdrawing)
    gateway = None if by_hand else providers.gateway()

    def send(amount: int, reference: str = "") -> HttpResponse:
        if withdrawing:
            return redirect(funding.ask_withdrawal(user, amount, reference, by_hand=by_hand))
        if gateway:
            return go_and_pay(checkout.start(user, amount, origin_of(request)))
        return redirect(funding.declare_top_up(user, amount, reference))

    initial: dict[str, Any] = {"reference": phones.number_of(user)} if gateway else {}
    with suppress(Invalid):
        initial["amount"] = parse_amount(request.GET.get("amount", ""))
    if withdrawing:
        form: type[forms.AmountForm] = forms.PayoutForm if gateway else forms.WithdrawalForm
    else:
        form = forms.AmountForm if gateway else forms.TopUpForm
    context = {
        "withdrawing": withdrawing,
        "gateway": gateway,
        **(_conditions(user) if withdrawing else {}),
        "instructions": instructions,
        "balances": ledger.balances(user),
        "requests": Funding.objects.filter(user=user, direction=direction).order_by("-pk")[:LATEST_REQUESTS],
    }
    return form_page(request, "wallet/ask.html", form, send, context, initial=initial)


def go_and_pay(top_up: Funding) -> HttpResponse:
    """By way of a page of ours, since the content policy lets no form lead to another site."""
    return redirect(f"{top_up.get_absolute_url()}?pay")


@never_cache
@account_required
def funding_request(request: HttpRequest, funding_id: int) -> HttpResponse:
    if request.method == "POST":
        funding.cancel(player(request), funding_id)
        return redirect("wallet:funding", funding_id)
    asked = funding.request_of(player(request), funding_id)
    is_leaving = "pay" in request.GET and asked.is_payable
    if not is_leaving:
        following.look(asked)
    if request.headers.get("HX-Request"):
        has_changed = request.GET.get("shown") != asked.status
        return HttpResponse(status=204, headers={"HX-Redirect": _next_page(asked)} if has_changed else {})
    # The provider adds `id` to the address when it sends the player back.
    if "id" in request.GET and asked.status == Funding.Status.APPROVED:
        return redirect(_next_page(asked))
    conditions = _conditions(asked.user) if asked.is_withdrawal and asked.is_pending else {}
    response = render(request, "wallet/funding.html", {"funding": asked, "is_leaving": is_leaving, **conditions})
    if is_leaving:
        response["Refresh"] = f"0; url={asked.url}"
    return response


def _conditions(user: User) -> dict[str, Any]:
    """What `wallet/conditions.html` shows."""
    return {
        "waits_until": approvals.waits_until(user),
        "is_unverified": not user.is_verified_or_vouched,
        "sends_mail": addresses.site_sends_mail(),
    }


def _next_page(asked: Funding) -> str:
    return asked.onward if asked.onward and asked.status == Funding.Status.APPROVED else asked.get_absolute_url()
