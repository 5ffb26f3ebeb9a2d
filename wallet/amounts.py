"""Reading and writing amounts. Everywhere else an amount is an integer of minor units: 1250 is 12.50 MLM."""

import re
import unicodedata
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from mindsoccer.errors import Invalid
from wallet import worth

# The most that anyone may type, in whole units.
MAX_UNITS = 1_000_000
MAX_TYPED_LENGTH = 40
# Thousands are set off by spaces, or by whichever of the point and the comma does not mark the cents.
NUMBER = re.compile(
    r"(?P<units>\d*|\d{1,3}(?: \d{3})+|\d{1,3}(?:,\d{3})+(?=\.)|\d{1,3}(?:\.\d{3})+(?=,))(?:[.,](?P<cents>\d*))?",
    re.ASCII,
)


class Currency(models.TextChoices):
    MLM = "mlm", "MLM"
    COINS = "coins", gettext_lazy("Coins")
    STARS = "stars", gettext_lazy("Stars")


def parse_amount(typed: object, *, allow_zero: bool = False, field: str = "amount") -> int:
    """The cents in an amount of MLM such as `12,50`, `12.5` or `1 200 MLM`. Never rounds: `1,234` is refused."""
    text = " ".join(unicodedata.normalize("NFKC", str(typed)).upper().split()).removesuffix("MLM").strip()
    if text.startswith(("-", "−")):
        raise Invalid(_("An amount cannot be negative."), field=field)
    match = NUMBER.fullmatch(text) if len(text) <= MAX_TYPED_LENGTH else None
    if not match or not (match["units"] or match["cents"]):
        raise Invalid(_("Give the amount in figures, such as 12.50."), field=field)
    cents = match["cents"] or ""
    if len(cents) > 2:
        raise Invalid(_("An amount has two decimals at most, such as 12.50."), field=field)
    amount = int(re.sub(r"\D", "", match["units"]) + cents.ljust(2, "0"))
    check_amount(amount, allow_zero=allow_zero, field=field)
    return amount


def check_amount(amount: int, *, allow_zero: bool = False, field: str = "amount") -> None:
    if amount < 0:
        raise Invalid(_("An amount cannot be negative."), field=field)
    if amount == 0 and not allow_zero:
        raise Invalid(_("The amount must be more than zero."), field=field)
    if amount > MAX_UNITS * 100:
        raise Invalid(_("An amount is %(limit)s at most.") % {"limit": format_amount(MAX_UNITS * 100)}, field=field)


def to_decimal(amount: int, currency: str = Currency.MLM) -> Decimal:
    """`str()` of it is what the API shows: "12.50"."""
    return Decimal(amount).scaleb(-2 if currency == Currency.MLM else 0)


def format_number(amount: int, currency: str = Currency.MLM) -> str:
    return number_format(to_decimal(amount, currency), force_grouping=True).replace("-", "−")


def format_amount(amount: int, currency: str = Currency.MLM) -> str:
    """In the reader's language: "3 stars", "12,50 MLM", or "5 MLM (500 F CFA)" once its value is set."""
    bare = format_bare(amount, currency)
    price = worth.format_worth(amount) if currency == Currency.MLM and amount and settings.MONEY else ""
    return f"{bare} ({price})" if price else bare


def format_bare(amount: int, currency: str = Currency.MLM) -> str:
    """Without its value, for where that is shown apart."""
    number = {"number": format_number(amount, currency)}
    if currency == Currency.COINS:
        return ngettext("%(number)s coin", "%(number)s coins", abs(amount)) % number
    if currency == Currency.STARS:
        return ngettext("%(number)s star", "%(number)s stars", abs(amount)) % number
    if not settings.MONEY:  # Only what happened before money was switched off still has an amount.
        return "—"
    if settings.MLM_VALUE and not amount % 100:
        number = {"number": format_number(amount // 100, Currency.COINS)}
    return f"{number['number']}\u00a0MLM"
