"""Writing a pack's questions, ordering them, and copying some from the bank."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.packs import access, from_bank, writing
from games.packs.models import Pack
from games.packs.web.forms import BankSearchForm, PackQuestionForm
from games.packs.web.views import QUESTIONS_A_PAGE
from games.questions.admin.previews import question_preview
from games.questions.content import store
from games.questions.models import Question
from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Invalid, Refused

RESULTS_A_PAGE = 20


def edit(request: HttpRequest, pack_id: int, question_id: int | None = None) -> HttpResponse:
    pack = access.playable_pack(request.user, pack_id)
    if request.method != "POST" and question_id and not access.may_edit(request.user, pack):
        record = store.read_one(writing.find_question(pack, question_id))
        context = question_preview(record, player(request)) | {"warnings": (), "pack": pack}
        return render(request, "packs/read_question.html", context)
    access.editable_pack(request.user, pack_id)
    if request.method == "POST":
        form = _sent_form(request, pack, question_id)
        if question_id and not form.instance.pk:
            form.add_error(None, _("Someone deleted this question meanwhile. Save again to put it back."))
        elif form.is_valid():
            try:
                return _saved(request, pack, form)
            except Refused as refusal:
                refusal.add_to(form)
    else:
        question = writing.find_question(pack, question_id) if question_id else None
        # A quiz is mostly written in runs of one type and one time.
        initial = None if question else pack.questions.values("type", "seconds").last()
        form = PackQuestionForm(instance=question, initial=initial, pack=pack, author=player(request))
    rank = writing.rank_of(pack, form.instance.pk) if form.instance.pk else pack.questions.count() + 1
    context = question_preview(form.record, player(request)) | {"pack": pack, "form": form, "rank": rank}
    return render(request, "packs/question.html", context)


@require_POST
def preview(request: HttpRequest, pack_id: int) -> HttpResponse:
    """It stores a file as soon as it is chosen, so that a reload keeps that too."""
    pack = access.editable_pack(request.user, pack_id)
    given = request.POST.get("question", "")
    form = _sent_form(request, pack, int(given) if given.isdecimal() and len(given) < 19 else None)
    context = question_preview(form.record, player(request), request.POST.get("attempt", ""))
    context |= {"form": form, "took_a_file": bool(request.FILES) or "restored" in request.POST}
    return render(request, "questions/preview.html", context)


@require_POST
def move(request: HttpRequest, pack_id: int, question_id: int) -> HttpResponse:
    pack, rank = access.editable_pack(request.user, pack_id), request.POST.get("rank", "")
    if not (rank.isdecimal() and len(rank) < 6):
        raise Invalid(_("Give its new place as a number."), field="rank")
    writing.move_question(pack, question_id, int(rank))
    return redirect(_list_at(pack, writing.rank_of(pack, question_id)))


@require_POST
def duplicate(request: HttpRequest, pack_id: int, question_id: int) -> HttpResponse:
    pack = access.editable_pack(request.user, pack_id)
    return redirect(_list_at(pack, writing.rank_of(pack, writing.duplicate_question(pack, question_id))))


@require_POST
def remove(request: HttpRequest, pack_id: int, question_id: int) -> HttpResponse:
    pack = access.editable_pack(request.user, pack_id)
    rank = writing.rank_of(pack, question_id)
    writing.remove_question(pack, question_id)
    return redirect(_list_at(pack, rank))


def bank(request: HttpRequest, pack_id: int) -> HttpResponse:
    pack = access.editable_pack(request.user, pack_id)
    if request.method == "POST":
        ids = [int(each) for each in request.POST.getlist("questions") if each.isdecimal() and len(each) < 19]
        if not ids:
            raise Invalid(_("Tick the questions to copy."))
        count = from_bank.copy_questions(player(request), pack, ids[:RESULTS_A_PAGE])
        message = ngettext("%(count)d question copied.", "%(count)d questions copied.", count)
        messages.success(request, message % {"count": count})
        return redirect(request.get_full_path())
    form = BankSearchForm(request.GET)
    found = from_bank.search(player(request), pack, **form.cleaned_data) if form.is_valid() else Question.objects.none()
    context = {
        "pack": pack,
        "form": form,
        "page": Paginator(found.prefetch_related("clues", "media"), RESULTS_A_PAGE).get_page(request.GET.get("page")),
        "held": set(pack.questions.values_list("fingerprint", flat=True)),
    }
    return render(request, "packs/bank.html", context)


def _sent_form(request: HttpRequest, pack: Pack, question_id: int | None) -> PackQuestionForm:
    question, typed = pack.questions.filter(pk=question_id or 0).first(), request.POST.copy()
    if question is None:
        typed.pop("version", None)
    form = PackQuestionForm(typed, request.FILES, instance=question, pack=pack, author=player(request))
    form.is_valid()
    return form


def _saved(request: HttpRequest, pack: Pack, form: PackQuestionForm) -> HttpResponse:
    version = form.cleaned_data["version"]
    with transaction.atomic():
        question_id = writing.save_question(player(request), pack, form.record, form.instance.pk, version=version)
        if form.new_rank:
            writing.move_question(pack, question_id, form.new_rank)
    rank = writing.rank_of(pack, question_id)
    messages.success(request, _("Question %(rank)d is saved.") % {"rank": rank})
    # drafts.js forgets the draft that this names.
    saved = {"saved": request.POST.get("draft", "")[:40]}
    if "another" in request.POST:
        if form.instance.pk and (following := pack.questions[rank : rank + 1].first()):
            return redirect(reverse("packs:question", args=[pack.pk, following.pk], query=saved))
        return redirect(reverse("packs:write", args=[pack.pk], query=saved))
    return redirect(_list_at(pack, rank, **saved))


def _list_at(pack: Pack, rank: int, **query: str) -> str:
    page = str(max(rank - 1, 0) // QUESTIONS_A_PAGE + 1)
    return reverse("packs:pack", args=[pack.pk], query={"page": page, **query}, fragment=f"rank-{rank}")
