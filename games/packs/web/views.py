"""« Mes quiz », and a pack as a whole."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.packs import access, importing, writing
from games.packs.web.forms import PackForm
from games.questions.content import rules
from games.questions.exchange import exporting
from games.questions.media import files
from games.questions.models import Question, Upload
from games.rooms import pack_supply
from games.rooms.variants import VARIANTS, rounds_of
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.inputs.images import MEGABYTE
from mindsoccer.web.forms import form_page

QUESTIONS_A_PAGE = 50


def mine(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        return render(request, "packs/mine.html")
    sizes = Question.with_packs.filter(pack=OuterRef("pk")).values("pack").annotate(size=Count("pk")).values("size")
    waiting = Upload.objects.filter(pack=OuterRef("pk"), author=user).exclude(state=Upload.State.DONE)
    listed = access.playable_packs(user).annotate(size=Subquery(sizes), is_importing=Exists(waiting))
    packs = list(listed.select_related("owner"))
    context = {
        "own": [pack for pack in packs if pack.owner_id == user.pk],
        "shared": [pack for pack in packs if pack.owner_id != user.pk],
        "most_packs": writing.MAX_PACKS,
        "most_questions": rules.MAX_PACK_QUESTIONS,
        "megabytes": files.used_bytes(user) / MEGABYTE,
        "most_megabytes": files.QUOTA_MEGABYTES,
    }
    return render(request, "packs/mine.html", context)


@account_required
def new(request: HttpRequest) -> HttpResponse:
    def create(name: str, language: str) -> HttpResponse:
        return redirect(writing.create_pack(player(request), name, language))

    return form_page(request, "packs/new.html", PackForm, create)


def pack(request: HttpRequest, pack_id: int) -> HttpResponse:
    found = access.playable_pack(request.user, pack_id)
    may_edit = access.may_edit(request.user, found)
    questions = found.questions.prefetch_related("clues", "media")
    context = {
        "pack": found,
        "may_edit": may_edit,
        "is_owner": found.owner_id == request.user.pk,
        "page": Paginator(questions, QUESTIONS_A_PAGE).get_page(request.GET.get("page")),
        "waiting": importing.uploads_of(found).exclude(state=Upload.State.DONE) if may_edit else (),
    }
    return render(request, "packs/pack.html", context)


def play(request: HttpRequest, pack_id: int) -> HttpResponse:
    """What the pack can supply to each mode, on its usual options."""
    found = access.playable_pack(request.user, pack_id)
    bank = pack_supply.alone(found)
    supplied = [
        {"variant": variant, "lacking": lacking, "wanted": wanted, "own": wanted - lacking}
        for variant in VARIANTS.values()
        if rounds_of(variant, {})
        for lacking, wanted in [pack_supply.shortfall(bank, variant, {})]
    ]
    context = {
        "pack": found,
        "whole": [each for each in supplied if not each["lacking"]],
        "partly": [each for each in supplied if each["lacking"] and each["own"]],
        "not_at_all": [each["variant"] for each in supplied if not each["own"]],
    }
    return render(request, "packs/play.html", context)


def settings(request: HttpRequest, pack_id: int) -> HttpResponse:
    found = access.editable_pack(request.user, pack_id)

    def save(name: str, language: str) -> HttpResponse:
        writing.describe_pack(player(request), found, name, language)
        return redirect(found)

    initial = {"name": found.name, "language": found.language}
    return form_page(request, "packs/settings.html", PackForm, save, {"pack": found}, initial=initial)


@require_POST
def delete(request: HttpRequest, pack_id: int) -> HttpResponse:
    found = access.owned_pack(request.user, pack_id)
    writing.delete_pack(found)
    messages.success(request, _("“%(quiz)s” is deleted.") % {"quiz": found})
    return redirect("packs:mine")


@require_POST
def copy(request: HttpRequest, pack_id: int) -> HttpResponse:
    found = access.playable_pack(request.user, pack_id)
    return redirect(writing.copy_pack(player(request), found))


def export(request: HttpRequest, pack_id: int, format_name: str) -> HttpResponse:
    found = access.playable_pack(request.user, pack_id)
    if format_name not in exporting.CONTENT_TYPES:
        raise Http404
    writing.EXPORTS.spend(request.user.pk)
    return exporting.download(writing.records_of(found), format_name, slugify(found.name) or "quiz")
