"""The admin's pages about money that goes through a provider: one request, and the reconciliation."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import page_context
from mindsoccer.errors import Invalid, Refused
from wallet.admin.base import ReadOnlyAdmin
from wallet.books import reconciliation
from wallet.models import Funding
from wallet.payments import following, payouts, problems, providers
from wallet.payments.providers.base import ProviderError
from wallet.web.fields import AmountField
from wallet.web.forms import note_field

ROWS_A_PAGE = 100


class PayoutForm(forms.Form):
    outcome = forms.ChoiceField(
        label=_("What became of it"),
        choices=[
            ("paid", _("The player received the money")),
            ("failed", _("It was not sent: return it to the wallet")),
        ],
        widget=forms.RadioSelect,
    )
    note = note_field(label=_("How you know"), help_text=_("Only administrators read this."))


class CorrectionForm(forms.Form):
    sense = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("none", _("Move nothing")), ("credit", _("Credit the wallet")), ("debit", _("Debit the wallet"))],
        widget=forms.RadioSelect,
    )
    amount = AmountField(label=_("Amount in MLM"), required=False)
    note = note_field(label=_("Reason"), help_text=_("If money moves, the player reads it on their statement."))


def request_page(owner: ReadOnlyAdmin, request: HttpRequest, asked: Funding, about: dict[str, Any]) -> HttpResponse:
    if "read" in request.POST:
        if asked.remote_id and following.read_now(asked):
            messages.success(request, _("The provider has answered: this page is up to date."))
        else:
            messages.error(request, _("The provider gave no answer about this request."))
        return redirect(request.path)

    def settle(outcome: str, note: str) -> HttpResponse:
        try:
            payouts.settle_by_hand(asked, player(request), paid=outcome == "paid", note=note)
        except Refused as refusal:
            if asked.status == Funding.Status.SENDING:
                raise
            messages.warning(request, str(refusal))
        return redirect(request.path)

    def resolve(sense: str, amount: int | None, note: str) -> HttpResponse:
        if (sense == "none") == bool(amount):
            raise Invalid(_("Give an amount for a credit or a debit, and none otherwise."), field="amount")
        correction = (amount or 0) * (-1 if sense == "debit" else 1)
        problems.resolve(asked, player(request), correction=correction, note=note)
        return redirect(request.path)

    is_stuck = asked.status == Funding.Status.SENDING
    form, submit = (PayoutForm, settle) if is_stuck else (CorrectionForm, resolve)
    return owner.action_page(request, "wallet/admin/payment.html", str(asked), form, submit, **about)


def reconciliation_page(owner: ReadOnlyAdmin, request: HttpRequest) -> HttpResponse:
    """`?month=2027-02`, in the reader's time zone. `?live` fetches the provider's own list."""
    try:
        start = timezone.make_aware(datetime.strptime(request.GET.get("month", ""), "%Y-%m"))
    except ValueError:
        start = None
    if start is None or not 2000 < start.year < 3000:
        start = timezone.localtime(clock.now()).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    end = (start + timedelta(days=31)).replace(day=1)
    context: dict[str, Any] = {"month": start, "previous": start - timedelta(days=1), "gateway": providers.gateway()}
    if gateway := providers.gateway():
        listed = None
        try:
            listed = reconciliation.fetch(gateway) if "live" in request.GET else None
        except ProviderError as error:
            context["error"] = str(error)
        movements = reconciliation.compare(gateway, start, end, listed)
        differences_first = sorted(movements, key=lambda each: not each.gap)
        context |= {
            "following": end if end <= clock.now() else None,
            "is_live": listed is not None,
            "totals": reconciliation.totals(movements),
            "differences": sum(1 for each in movements if each.gap),
            "page": Paginator(differences_first, ROWS_A_PAGE).get_page(request.GET.get("page")),
        }
    title = _("Reconciliation")
    return render(request, "wallet/admin/reconciliation.html", page_context(owner, request, title, **context))
