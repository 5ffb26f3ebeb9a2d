from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from games.packs.access import is_still_there
from games.tribune.report import files, pages
from games.tribune.report.stored import report_of
from games.tribune.rooms.hosting import require_host
from games.tribune.rooms.roster import require_tribune
from games.tribune.web.panels import hosted_by
from mindsoccer.accounts.web.access import player_required
from mindsoccer.errors import Forbidden
from mindsoccer.live.rooms.snapshots import find_room
from mindsoccer.tasks import GUEST_GONE_AFTER

A_PAGE = 30


@require_GET
@player_required
def mine(request: HttpRequest) -> HttpResponse:
    page = Paginator(hosted_by(request.user.pk), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tribune/reports.html", {"page": page})


@require_GET
@never_cache
@player_required
def page(request: HttpRequest, code: str) -> HttpResponse:
    room = require_host(find_room(code), request.user.pk)
    context = {"room": room, "guest_days": GUEST_GONE_AFTER.days, **pages.context_of(request, report_of(room))}
    return render(request, "tribune/report.html", context)


@require_GET
@never_cache
@player_required
def download(request: HttpRequest, code: str, format_name: str) -> HttpResponse:
    room = require_host(find_room(code), request.user.pk)
    day = timezone.localdate(room.started_at or room.created_at)
    stem = f"{slugify(room.options.get('title', ''))[:60] or 'tribune'}-{day}-{room.code}"
    return files.download(report_of(room), format_name, stem, by_question=request.GET.get("by") == "question")


@require_GET
@never_cache
@player_required
def corrections(request: HttpRequest, code: str) -> HttpResponse:
    """A player's own page of the report."""
    report = report_of(room := require_tribune(find_room(code)), only=request.user.pk)
    if not report.players:
        raise Forbidden(_("You are not playing here."))
    context = {"room": room, "player": report.players[0], "answers": report.answers_of(report.players[0])}
    has_pack = is_still_there(room.options.get("pack"))
    return render(request, "tribune/corrections.html", context | {"has_pack": has_pack})
