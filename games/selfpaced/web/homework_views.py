"""The pages of the person who sets homework."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from games.packs.access import playable_pack
from games.selfpaced.links import homework
from games.selfpaced.web.forms import ClosingForm, HomeworkForm
from games.selfpaced.web.panels import set_by
from games.tribune.report import files, pages
from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.live.models import Room
from mindsoccer.web.forms import form_page

A_PAGE = 30


@require_GET
@player_required
def mine(request: HttpRequest) -> HttpResponse:
    page = Paginator(set_by(player(request)), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "selfpaced/my_homework.html", {"page": page})


@player_required
def new(request: HttpRequest, pack_id: int) -> HttpResponse:
    pack = playable_pack(request.user, pack_id)

    def create(**terms: Any) -> HttpResponse:
        return redirect("selfpaced:report", homework.create(player(request), pack.pk, **terms).key)

    return form_page(request, "selfpaced/new_homework.html", HomeworkForm, create, {"pack": pack})


@require_GET
@never_cache
@player_required
def report(request: HttpRequest, key: str) -> HttpResponse:
    found = homework.hosted(key, player(request))
    playing = found.attempts.filter(room__status=Room.Status.PLAYING).order_by("pk")
    address = shareable_origin(origin_of(request)) + found.get_absolute_url()
    context = {"list": found, "address": address, "playing": playing.values_list("user__name", flat=True)}
    return render(request, "selfpaced/report.html", context | pages.context_of(request, homework.report_of(found)))


@require_GET
@never_cache
@player_required
def download(request: HttpRequest, key: str, format_name: str) -> HttpResponse:
    found = homework.hosted(key, player(request))
    stem = f"{slugify(found.name)[:60] or 'homework'}-{timezone.localdate(found.closes_at)}"
    return files.download(homework.report_of(found), format_name, stem, by_question=request.GET.get("by") == "question")


@player_required
def reschedule(request: HttpRequest, key: str) -> HttpResponse:
    found = homework.hosted(key, player(request))

    def save(closes_at: datetime) -> HttpResponse:
        homework.reschedule(found, closes_at)
        return redirect("selfpaced:report", key)

    initial = {"closes_at": found.closes_at} if found.is_open else {}
    return form_page(request, "selfpaced/reschedule.html", ClosingForm, save, {"list": found}, initial=initial)


@require_POST
@player_required
def close(request: HttpRequest, key: str) -> HttpResponse:
    homework.close(homework.hosted(key, player(request)))
    return redirect("selfpaced:report", key)


@require_POST
@player_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    homework.delete(homework.hosted(key, player(request)))
    messages.success(request, _("The homework and its report are deleted."))
    return redirect("packs:mine")
