"""The wallet's part in the download of a player's data, and in the deletion of their account."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from wallet import ledger
from wallet.amounts import format_amount
from wallet.books import statement
from wallet.models import Funding, PayoutPhone, ReferralCode
from wallet.payments import adjustments, funding, phones
from wallet.web.api import BalancesSerializer, FundingSerializer


def export(user: User) -> dict[str, Any]:
    return {
        **BalancesSerializer(ledger.balances(user)).data,
        "statement": [line.as_data() for line in statement.lines(statement.entries_of(user))],
        "funding": FundingSerializer(Funding.objects.filter(user=user).order_by("pk"), many=True).data,
        "payout_phone": phones.number_of(user) or None,
        "referral_code": ReferralCode.objects.filter(user=user).values_list("code", flat=True).first(),
    }


def veto(user: User) -> str | None:
    # Requests first: one that is approved between the two readings then shows in the balance.
    if funding.pending().filter(user=user).exists():
        return _("A top-up or a withdrawal is waiting for an administrator. Wait until it is settled.")
    own = Funding.objects.filter(user=user)
    if own.filter(status=Funding.Status.UNPAID, created_at__gt=clock.now() - timedelta(hours=1)).exists():
        return _("You began a payment less than an hour ago, and it may still arrive. Try again later.")
    if own.to_check().filter(problem__in=Funding.OVERPAID).exists():
        return _("An administrator is checking one of your payments. Wait until it is settled.")
    held = ledger.balances(user)
    if held.blocked:
        message = _("%(amount)s is blocked in your wallet. Wait until it is released, then withdraw it.")
        return message % {"amount": format_amount(held.blocked)}
    if held.available:
        return _("Your wallet holds %(amount)s. Withdraw it first.") % {"amount": format_amount(held.available)}
    return None


def erase(user: User) -> None:
    """A reference is often a phone number."""
    Funding.objects.filter(user=user).update(reference="", reply="", url="", last_error="", finding="")
    PayoutPhone.objects.filter(user=user).delete()
    ReferralCode.objects.filter(user=user).delete()
    adjustments.erase_reasons(user)
