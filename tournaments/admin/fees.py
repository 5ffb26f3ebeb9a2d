"""The page on which an organiser who collects the fees ticks who has paid."""

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Refused
from tournaments.admin.base import OwnAdmin
from tournaments.models import Tournament
from tournaments.models.entries import has_entered
from tournaments.money import outside


class TickForm(forms.Form):
    """One entry at a time, so that two people at the door never undo each other's ticks."""

    entry = forms.IntegerField()
    paid = forms.BooleanField(required=False)


def page(owner: OwnAdmin, request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.fees_outside:
        raise Refused(_("The site collects this tournament's fees itself."))

    def submit(entry: int, paid: bool) -> HttpResponse:
        outside.tick(tournament, player(request), entry, paid=paid)
        return redirect(f"{request.path}#entry-{entry}")

    # Someone who paid and then withdrew is owed their fee.
    listed = list(tournament.registrations.filter(has_entered() | Q(paid_outside=True)).select_related("user"))
    entered = tournament.registrations.entered()
    count = entered.filter(paid_outside=True).count()
    about = {"entries": listed, "count": count, "total": entered.count(), "collected": count * tournament.entry_fee}
    return owner.ask(request, "fees", _("Who has paid"), submit, TickForm, tournament=tournament, **about)
