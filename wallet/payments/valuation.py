"""The operator's two settings, whether there is money and what an MLM is worth, held against what players own."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action
from mindsoccer.errors import Invalid, NotFound, Refused
from wallet import worth
from wallet.amounts import Currency, check_amount, format_amount, to_decimal
from wallet.models import Account, Funding, Valuation
from wallet.worth import Value

# FedaPay's payment pages expire after a day.
PAYABLE_FOR = timedelta(hours=24)


def require_money() -> None:
    if not settings.MONEY:
        raise NotFound(_("This site does not use money."))


def recorded() -> Value | None:
    """The value at which players got what they hold."""
    latest = Valuation.objects.order_by("pk").last()
    return Value(latest.amount, latest.currency) if latest else None


def held() -> int:
    return int(Account.objects.filter(currency=Currency.MLM).aggregate(cents=Sum("balance", default=0))["cents"])


def price_of(amount: int) -> dict[str, Any]:
    """A request's `price` and `currency`, which stay as they are now."""
    check_amount(amount)
    value = worth.value()
    if value is None or recorded() not in (None, value):
        raise Refused(_("The value of the MLM is being changed. Try again in a few minutes."))
    if amount % value.step:
        message = _("Mobile money takes whole amounts. Choose a multiple of %(step)s, such as %(example)s.")
        figures = {"step": format_amount(value.step), "example": format_amount(value.round_up(amount))}
        raise Invalid(message % figures, field="amount")
    return {"price": int(value.of(amount)), "currency": value.currency}


@transaction.atomic
def change_value(value: Value) -> None:
    """Balances keep their MLM, and so gain or lose worth."""
    if Funding.objects.filter(status=Funding.Status.PENDING).exists():
        raise Refused(_("Top-ups or withdrawals asked at the present value are waiting. Settle them first."))
    audit.record(Action.VALUE, None, None, recorded(), value)
    Valuation.objects.create(amount=value.amount, currency=value.currency, set_at=clock.now())


def check_settings(report: Callable[[str], object], **kwargs: Any) -> None:
    """Stops the start of a site whose settings would hide or change what players own."""
    value, before = worth.value(), recorded()
    if not settings.MONEY:
        if stake := _at_stake():
            raise CommandError(f"MINDSOCCER_MONEY=off is refused while {stake}. Start without it, and settle that.")
    elif value and value != before:
        if before and (stake := _at_stake()):
            raise CommandError(
                f"MINDSOCCER_MLM_VALUE is {value}, but an MLM has been worth {before}, and {stake}. "
                f'Set it back, or run `manage.py change_mlm_value "{value}"`.'
            )
        Valuation.objects.create(amount=value.amount, currency=value.currency, set_at=clock.now())
        report(f"One MLM is worth {value}.")


def _at_stake() -> str:
    if cents := held():
        return f"players hold {to_decimal(cents)} MLM"
    payable = Q(status__in=Funding.PAYABLE, created_at__gt=clock.now() - PAYABLE_FOR) & ~Q(url="")
    if Funding.objects.filter(payable | Q(status=Funding.Status.PENDING)).exists():
        return "a top-up is waiting, or can still be paid"
    return ""
