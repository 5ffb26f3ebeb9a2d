"""What a player confirms, once, before a first paid entry on the site's pages."""

from typing import Any

from django import forms
from django.db import transaction
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, SitePage, User


def boxes_for(user: User) -> dict[str, forms.Field]:
    """Whoever entered before the operator wrote any terms is asked for those at their next entry."""
    boxes: dict[str, forms.Field] = {}
    if not user.adult_confirmed_at:
        boxes["is_adult"] = forms.BooleanField(
            label=_("I am an adult: 18 or over, and of age in my country."),
            error_messages={"required": _("Only adults can enter a paid tournament.")},
        )
    if not user.terms_accepted_at and SitePage.objects.filter(kind=SitePage.Kind.TERMS).exists():
        link = '<a href="{}" target="_blank" rel="noopener">{}</a>'
        boxes["accepts_terms"] = forms.BooleanField(
            label=_("I accept the terms of this site."),
            help_text=format_html(link, reverse("accounts:terms"), _("Read the terms")),
            error_messages={"required": _("Accept the terms to enter a paid tournament.")},
        )
    return boxes


def take_from(cleaned_data: dict[str, Any], user: User) -> None:
    """Records the boxes that were ticked, and takes them out of the form's data."""
    if cleaned_data.pop("is_adult", False):
        _record(user, "adult_confirmed_at", Action.ADULT)
    if cleaned_data.pop("accepts_terms", False):
        _record(user, "terms_accepted_at", Action.TERMS)


@transaction.atomic
def _record(user: User, field: str, action: Action) -> None:
    if User.objects.filter(pk=user.pk, **{field: None}).update(**{field: clock.now()}):
        audit.record(action, user, user, False, True)
