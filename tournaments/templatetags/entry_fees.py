from django import template

from tournaments.pages import paying

register = template.Library()
register.simple_tag(paying.offer, name="payment_offer")
