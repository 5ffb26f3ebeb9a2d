"""`{% load money %}`, then `{{ cents|money }}` or `{{ count|money:"stars" }}`."""

from django import template
from django.conf import settings
from django.urls import reverse

from wallet.amounts import format_amount, format_bare, format_number, to_decimal
from wallet.worth import format_price, format_worth, value

register = template.Library()
register.filter("money", format_amount)
register.filter("money_number", format_number)
register.filter("money_bare", format_bare)
register.filter("worth", format_worth)
register.filter("price", format_price)


@register.simple_tag
def money_is_on() -> bool:
    return bool(settings.MONEY)


@register.simple_tag
def top_up_url(needed: int, held: int = 0) -> str:
    """The top-up page, with what is missing filled in, and raised to a whole amount of the currency."""
    one = value()
    cents = one.round_up(needed - held) if one else needed - held
    return reverse("wallet:top-up", query={"amount": str(to_decimal(cents))})
