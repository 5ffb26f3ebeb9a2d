"""What every template has without loading it."""

from typing import Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from mindsoccer.accounts.templatetags.avatars import TINTS
from mindsoccer.teams.people.pupils import is_pupil

register = template.Library()
register.filter(is_pupil)


class Crested(Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def crest_url(self) -> str | None: ...


@register.simple_tag
def crest(team: Crested | None, size: str = "medium") -> SafeString:
    """The picture, else a shield with two initials; "small", "medium" or "large". It goes beside the name."""
    if not team:
        return SafeString("")
    if team.crest_url:
        return format_html('<img class="avatar avatar--{} crest" src="{}" alt="">', size, team.crest_url)
    initials = [word[0] for word in team.name.split() if word[0].isalnum()] or ["?"]
    markup = '<span class="avatar avatar--{} avatar--tint-{} crest" data-initial="{}" aria-hidden="true"></span>'
    return format_html(markup, size, team.pk % TINTS, "".join(initials[:1] + initials[1:][-1:]).upper())
