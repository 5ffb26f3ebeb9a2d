"""A pack and other people: its link, its co-authors, and reports."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.packs import access, reporting, sharing
from games.packs.models import Pack
from games.packs.web.forms import ReportForm
from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.errors import Invalid
from mindsoccer.live.rooms import seals, snapshots
from mindsoccer.social.people import blocks, directory, friends
from mindsoccer.web.forms import form_page


def page(request: HttpRequest, pack_id: int) -> HttpResponse:
    pack, owner = access.owned_pack(request.user, pack_id), player(request)
    query, co_authors = request.GET.get("q", "").strip(), list(pack.co_authors.all())
    context: dict[str, Any] = {"pack": pack, "query": query, "co_authors": co_authors}
    if pack.link:
        context["link"] = request.build_absolute_uri(reverse("packs:link", args=[pack.link]))
    try:
        found = directory.search(owner, query) if query else friends.friends_of(owner)[: directory.MOST_RESULTS]
    except Invalid as fault:
        found, context["error"] = [], str(fault)
    blocked = blocks.blocked_ids(owner.pk)
    context["candidates"] = [user for user in found if user not in co_authors and user.pk not in blocked]
    return render(request, "packs/sharing.html", context)


@require_POST
def open_link(request: HttpRequest, pack_id: int) -> HttpResponse:
    sharing.open_link(access.owned_pack(request.user, pack_id))
    return redirect("packs:sharing", pack_id)


@require_POST
def close_link(request: HttpRequest, pack_id: int) -> HttpResponse:
    sharing.close_link(access.owned_pack(request.user, pack_id))
    messages.success(request, _("The link no longer works."))
    return redirect("packs:sharing", pack_id)


@require_POST
def add_co_author(request: HttpRequest, pack_id: int, user_id: int) -> HttpResponse:
    sharing.add_co_author(access.owned_pack(request.user, pack_id), directory.person(user_id))
    return redirect("packs:sharing", pack_id)


@require_POST
def remove_co_author(request: HttpRequest, pack_id: int, user_id: int) -> HttpResponse:
    sharing.take_away(access.owned_pack(request.user, pack_id), user_id)
    return redirect("packs:sharing", pack_id)


@require_POST
def leave(request: HttpRequest, pack_id: int) -> HttpResponse:
    sharing.take_away(access.playable_pack(request.user, pack_id), player(request).pk)
    return redirect("packs:mine")


def follow_link(request: HttpRequest, link: str) -> HttpResponse:
    """A dead link says so before a visitor is asked for a name."""
    sharing.linked_pack(link)
    return player_required(lambda request: redirect(sharing.follow_link(player(request), link)))(request)


def report(request: HttpRequest, pack_id: int) -> HttpResponse:
    pack = access.playable_pack(request.user, pack_id)
    return _report_page(request, pack, pack.get_absolute_url())


@player_required
def report_from_room(request: HttpRequest, code: str) -> HttpResponse:
    room = snapshots.find_room(code)
    seals.require_sight(snapshots.snapshot(code), request.user.pk)
    return _report_page(request, reporting.pack_played_in(room), room.get_absolute_url())


def _report_page(request: HttpRequest, pack: Pack, back: str) -> HttpResponse:
    def send(reason: str) -> HttpResponse:
        reporting.report_pack(player(request), pack, reason)
        messages.success(request, _("Thank you. An administrator will look at this quiz."))
        return redirect(back)

    return form_page(request, "packs/report.html", ReportForm, send, {"back": back})
