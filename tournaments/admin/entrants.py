"""The desk's pages for who is in: names and their links, rosters, check-in and the waiting list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import MAX_NAME_LENGTH
from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Refused
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from tournaments.admin.base import OwnAdmin
from tournaments.entrants import by_name, check_in, places, rosters, waiting_list
from tournaments.models import Registration, Status, Tournament

STEPS = ("entrants", "replace")


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one on each line"),
        help_text=_("You can paste a list. Each name gets a link, with which its owner claims the place."),
        max_length=by_name.LONGEST_LIST,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )


class ReplacementForm(forms.Form):
    name = forms.CharField(label=_("Name of the replacement"), max_length=MAX_NAME_LENGTH)


@dataclass(frozen=True)
class EntryRow:
    entry: Registration
    roster: rosters.Roster | None
    claim_link: str
    is_replaceable: bool


class EntrantPages(OwnAdmin):
    def entrants(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        if "do" in request.POST:
            return _act(request, tournament)

        def submit(names: str) -> HttpResponse:
            count = len(by_name.add(tournament, player(request), by_name.read_names(names)))
            news = ngettext("%d entry added. Send its link.", "%d entries added. Send each its link.", count)
            return _back(request, tournament, news % count)

        context: dict[str, Any] = {
            "tournament": tournament,
            "rows": _rows(request, tournament),
            "line": waiting_list.line_of(tournament),
            "may_add": tournament.status == Status.OPEN and not tournament.is_paid,
            "has_room": places.taken(tournament) < tournament.max_participants,
            "may_check_in": tournament.is_checking_in and not places.fee_of(tournament),
        }
        return self.ask(request, "entrants", _("Entrants"), submit, NamesForm, **context)

    def replace(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        entry = _entry(tournament, request.GET.get("entrant", ""))
        if entry is None:
            return _back(request, tournament, _("Choose the entry to replace in this list."), messages.WARNING)

        def submit(name: str) -> HttpResponse:
            by_name.replace(entry, player(request), name)
            return _back(request, tournament, _("Entry replaced. Send its new link."))

        title = _("Replace %(name)s") % {"name": entry}
        return self.ask(request, "replace", title, submit, ReplacementForm, tournament=tournament, entry=entry)


def _rows(request: HttpRequest, tournament: Tournament) -> list[EntryRow]:
    origin = shareable_origin(origin_of(request))
    entries = list(tournament.registrations.entered().select_related("user").order_by("seed", "pk"))
    found = rosters.rosters_of(entries)
    is_editable = tournament.status in (Status.OPEN, Status.IN_PROGRESS) and not tournament.is_paid
    settled = by_name.those_who_played(tournament)
    return [
        EntryRow(
            entry,
            found.get(entry.pk),
            origin + reverse("tournaments:claim", args=[entry.claim_key]) if entry.claim_key else "",
            is_editable and not entry.departure and entry.user_id not in settled,
        )
        for entry in entries
    ]


def _entry(tournament: Tournament, user_id: str) -> Registration | None:
    """Pages name an entry by its person, so that a stale one cannot act on whoever has taken their place."""
    return next((each for each in tournament.registrations.entered() if str(each.user_id) == user_id), None)


def _act(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen = [int(each) for each in request.POST.getlist("joining") if each.isdecimal() and len(each) < 19]
    actions: dict[str, tuple[Callable[..., None], StrOrPromise]] = {
        "remove": (by_name.remove, _("Entry removed")),
        "check-in": (check_in.mark_present, _("Checked in")),
        "consent": (partial(rosters.consent, seen=seen), _("Roster changed")),
    }
    if request.POST["do"] not in actions:
        raise Http404
    verb, news = actions[request.POST["do"]]
    try:
        if (entry := _entry(tournament, request.POST.get("entrant", ""))) is None:
            raise Refused(_("This entry has changed hands since you opened the page. Check it again."))
        verb(entry, player(request))
    except Refused as refusal:
        return _back(request, tournament, refusal.message, messages.ERROR)
    return _back(request, tournament, news)


def _back(
    request: HttpRequest, tournament: Tournament, news: StrOrPromise, level: int = messages.SUCCESS
) -> HttpResponse:
    messages.add_message(request, level, news)
    return redirect("admin:tournaments_step", tournament.pk, "entrants")
