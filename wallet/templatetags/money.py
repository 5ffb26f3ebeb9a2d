"""`{% load money %}`, then `{{ cents|money }}` or `{{ count|money:"stars" }}`."""

from django import template

from wallet.amounts import format_amount, format_number

register = template.Library()
register.filter("money", format_amount)
register.filter("money_number", format_number)
