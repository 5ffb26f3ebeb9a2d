"""A tag that every template has without loading it."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from mindsoccer.accounts.models import User

register = template.Library()
TINTS = 6


@register.simple_tag
def avatar(user: User, size: str = "medium") -> SafeString:
    """The photo, else the initial; "small", "medium" or "large". It makes no query, and goes beside the name."""
    if user.photo:
        return format_html('<img class="avatar avatar--{}" src="{}" alt="" loading="lazy">', size, user.photo_url)
    initial = next((letter for letter in user.name if letter.isalnum()), "?").upper()
    markup = '<span class="avatar avatar--{} avatar--tint-{}" data-initial="{}" aria-hidden="true"></span>'
    return format_html(markup, size, user.pk % TINTS, initial)
