from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mindsoccer.accounts.web.access import account_required, player
from tournaments.models import Registration, Reservation, Tournament
from tournaments.pages import panels
from tournaments.pages.forms import FilterForm
from tournaments.people import access

A_PAGE = 24


def browse(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    form.is_valid()  # A filter that makes no sense is left out, and its field says so.
    context = {"form": form, "filtered": any(form.cleaned_data.values()), "tab": "browse"}
    return _list(request, "tournaments/browse.html", access.listed(**form.cleaned_data), context)


@account_required
def mine(request: HttpRequest) -> HttpResponse:
    user = player(request)
    entered = Tournament.objects.filter(pk__in=Registration.objects.entered().of(user).values("tournament"))
    entered |= Tournament.objects.filter(pk__in=Reservation.objects.filter(user=user).values("tournament"))
    found = access.counted(entered | access.organised_by(user))
    return _list(request, "tournaments/mine.html", found, {"next_matches": panels.next_matches_of(user), "tab": "mine"})


def _list(request: HttpRequest, template: str, found: QuerySet[Tournament], context: dict[str, object]) -> HttpResponse:
    page = Paginator(access.in_order(found), A_PAGE).get_page(request.GET.get("page"))
    return render(request, template, {"page": page, **context})
