"""`{% load money %}`, then `{{ cents|money }}` or `{{ count|money:"stars" }}`."""

from django import template
from django.conf import settings

from wallet.amounts import format_amount, format_bare, format_number
from wallet.worth import format_price, format_worth

register = template.Library()
register.filter("money", format_amount)
register.filter("money_number", format_number)
register.filter("money_bare", format_bare)
register.filter("worth", format_worth)
register.filter("price", format_price)


@register.simple_tag
def money_is_on() -> bool:
    return bool(settings.MONEY)
