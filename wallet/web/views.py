from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.errors import Invalid, Refused
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.inputs.throttle import Limit
from mindsoccer.submissions.keys import key_of
from mindsoccer.web.forms import form_page
from wallet import ledger
from wallet.amounts import Currency, format_amount
from wallet.books import statement
from wallet.models import Funding, Referral
from wallet.rewards import earning, referrals, shop
from wallet.web import forms

LINES_A_PAGE = 30
LATEST_LINES = 8
DOWNLOADS = Limit("statement", 20, 600)


@never_cache
@account_required
def home(request: HttpRequest) -> HttpResponse:
    user = player(request)
    held = ledger.balances(user)
    context = {
        "balances": held,
        "requests": Funding.objects.filter(user=user, status__in=Funding.OPEN if settings.MONEY else []).order_by("pk"),
        "lines": statement.lines(statement.entries_of(user)[:LATEST_LINES]),
        "packs": [(stars, price, max(0, price - held.coins)) for stars, price in shop.PACKS.items()],
        "earned_today": earning.coins_earned(user, clock.now().date()),
        "rewards": earning,
    }
    return render(request, "wallet/home.html", context)


@account_required
def full_statement(request: HttpRequest) -> HttpResponse:
    currency = _currency(request)
    page = Paginator(statement.entries_of(player(request), currency), LINES_A_PAGE).get_page(request.GET.get("page"))
    currencies = [choice for choice in Currency.choices if settings.MONEY or choice[0] != Currency.MLM]
    context = {"page": page, "lines": statement.lines(page), "currency": currency, "currencies": currencies}
    return render(request, "wallet/statement.html", context)


@account_required
def download(request: HttpRequest) -> HttpResponse:
    DOWNLOADS.spend(player(request).pk)
    disposition = content_disposition_header(True, f"mindsoccer-{timezone.localdate()}.csv")
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
    lines = statement.lines(statement.entries_of(player(request), _currency(request)).reverse())
    statement.write_csv(response, lines, _origin(request))
    return response


@account_required
def operation(request: HttpRequest, transfer_id: int) -> HttpResponse:
    """The receipt of a transfer whose cause has no page of its own."""
    lines = statement.lines(statement.entries_of(player(request)).filter(transfer=transfer_id))
    if not lines:
        raise Http404
    return render(request, "wallet/operation.html", {"lines": lines, "line": lines[0]})


@require_POST
@account_required
def buy(request: HttpRequest) -> HttpResponse:
    form = forms.PurchaseForm(request.POST)
    if not form.is_valid():
        raise Invalid(_("Choose a pack in the shop."))
    stars = form.cleaned_data["stars"]
    try:
        shop.buy_stars(player(request), stars, form.cleaned_data["token"] or key_of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("You bought %(stars)s.") % {"stars": format_amount(stars, Currency.STARS)})
    return redirect("wallet:home")


@account_required
def referral(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def redeem(code: str) -> HttpResponse:
        referrals.redeem(user, code)
        messages.success(
            request, _("Code accepted: you earn %(coins)d coins and %(stars)d stars.") % referrals.FOR_ENTERING
        )
        return redirect("wallet:home")

    context = {
        "code": referrals.code_of(user),
        "link": _origin(request) + referrals.invitation_path(user),
        "entered": Referral.objects.filter(user=user).select_related("friend").first(),
        "uses": Referral.objects.filter(friend=user).count(),
        "terms": referrals,
    }
    initial = {"code": request.GET.get("code", "")}
    return form_page(request, "wallet/referral.html", forms.CodeForm, redeem, context, initial=initial)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """The shared link. It looks nothing up, so it cannot be used to try codes."""
    target = f"{reverse('wallet:referral')}?{urlencode({'code': code})}"
    if isinstance(request.user, User) and request.user.has_account:
        return redirect(target)
    return render(request, "wallet/invitation.html", {"next": target, "terms": referrals})


def _currency(request: HttpRequest) -> str:
    currency = request.GET.get("currency", "")
    return currency if currency in Currency.values else ""


def _origin(request: HttpRequest) -> str:
    return shareable_origin(origin_of(request))
