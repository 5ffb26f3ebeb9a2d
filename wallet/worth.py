"""What MLM is worth outside the site, as the operator sets it. Amounts of MLM are cents."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from babel.numbers import get_currency_precision, get_currency_symbol
from django.conf import settings
from django.utils.formats import number_format


@dataclass(frozen=True)
class Value:
    """One MLM."""

    amount: Decimal
    currency: str

    def __str__(self) -> str:
        return f"{self.amount.normalize():f} {self.currency}"

    def of(self, cents: int) -> Decimal:
        return self.amount * cents / 100

    @property
    def step(self) -> int:
        """The fewest cents that are worth a whole number of the currency."""
        return (Fraction(self.amount) / 100).denominator

    def round_up(self, cents: int) -> int:
        return -(-cents // self.step) * self.step


def value() -> Value | None:
    return Value(*settings.MLM_VALUE) if settings.MLM_VALUE else None


def format_price(price: Decimal | int, currency: str) -> str:
    """Such as "1 500 F CFA". What the currency's coins cannot make is marked as rounded."""
    places = 0 if price == int(price) else get_currency_precision(currency)
    rounded = round(Decimal(price), places)
    number = number_format(rounded, force_grouping=True).replace("-", "−")
    words = ["≈"] * (rounded != price) + [number, *get_currency_symbol(currency, "fr").split()]
    return "\u00a0".join(words)


def format_worth(cents: int) -> str:
    """Empty on a site that has set no value."""
    one = value()
    return format_price(one.of(cents), one.currency) if one else ""
