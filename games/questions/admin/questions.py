import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import helpers
from django.db.models import BooleanField, ExpressionWrapper, F, FloatField, Q, QuerySet
from django.db.models.functions import Cast, NullIf
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext

from games.questions import judge
from games.questions.admin.base import WorkshopAdmin, deletion_summary, page_of, require
from games.questions.admin.filters import AttentionFilter, CountryFilter, StatusFilter
from games.questions.admin.media_form import BankQuestionForm, form_for
from games.questions.admin.previews import question_preview
from games.questions.admin.question_form import RetagForm
from games.questions.admin.reports import address_of
from games.questions.content import deleting, editing, similar, store
from games.questions.exchange import exporting
from games.questions.exchange.columns import label_of
from games.questions.media import files
from games.questions.models import Question, Report
from games.questions.play import coverage, feedback
from games.web.labels import typeset
from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Refused

Questions = QuerySet[Question]
MISSES_SHOWN = 8
MAX_SEARCH_WORDS = 12
# Without the punctuation around it, but with that of "3,14" or "C++".
SEARCH_WORD = re.compile(r"\w+(?:[.,/]\d+)*[+#]*")
STATUS_TONES = {"draft": "info", "published": "good", "retired": "bad"}


def status_action(status: str, description: Any) -> Callable[..., None]:
    def action(model_admin: Any, request: HttpRequest, questions: Questions) -> None:
        _say_changed(request, editing.set_status(player(request), questions, status))

    action.__name__ = f"make_{status}"
    return admin.action(action, description=description, permissions=["change"])


def export_action(format_name: str, description: Any) -> Callable[..., HttpResponse]:
    def action(model_admin: Any, request: HttpRequest, questions: Questions) -> HttpResponse:
        return _exported(questions, format_name)

    action.__name__ = f"export_{format_name}"
    return admin.action(action, description=description, permissions=["view"])


@admin.register(Question)
class QuestionAdmin(WorkshopAdmin[Question]):
    form = BankQuestionForm
    change_form_template = "questions/question_form.html"
    change_list_template = "questions/question_list.html"
    list_display = ["wording", "answer", "type", "difficulty", "theme_names", "state", "success"]
    list_filter = [
        ("status", StatusFilter),
        AttentionFilter,
        "language",
        "type",
        "difficulty",
        "batch",
        "categories",
        "themes",
        CountryFilter,
    ]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["searchable"]
    ordering = ["-pk"]
    actions = [
        status_action("published", _("Publish")),
        status_action("retired", _("Retire from play")),
        status_action("draft", _("Put back in draft")),
        "retag",
        export_action("xlsx", _("Export as XLSX")),
        export_action("csv", _("Export as CSV")),
        export_action("json", _("Export as JSON")),
    ]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("preview", self.preview, needs="view_question", post=True),
            self.route("coverage", self.coverage, needs="view_question"),
            self.route("export.<slug:format_name>", self.export, needs="view_question"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> Questions:
        return Question.objects.prefetch_related("themes", "clues", "media").annotate(
            is_misrated=ExpressionWrapper(feedback.misrated(), BooleanField()),
            rate=Cast("times_right", FloatField()) / NullIf(F("times_asked"), 0),
        )

    def get_search_results(self, request: HttpRequest, queryset: Questions, search_term: str) -> tuple[Questions, bool]:
        typed = SEARCH_WORD.findall(judge.fold(search_term)) or judge.fold(search_term).split()
        words = [Q(searchable__contains=word) for word in typed[:MAX_SEARCH_WORDS]]
        return (queryset.filter(Q(*words) | Q(key=judge.fold(search_term))) if words else queryset), False

    @admin.display(description=_("question"), ordering="text")
    def wording(self, question: Question) -> str:
        text = typeset(Truncator(" ".join([question.text, *map(str, question.clues.all()[:1])])).chars(130))
        if question.media is None:
            return text
        kind = pgettext("noun", "Picture") if question.media.is_picture else _("Sound")
        return format_html('{} <span class="badge">{}</span>', text, kind)

    @admin.display(description=_("themes"))
    def theme_names(self, question: Question) -> str:
        return ", ".join(map(str, question.themes.all()))

    @admin.display(description=_("status"), ordering="status")
    def state(self, question: Question) -> str:
        tone, label = STATUS_TONES[question.status], question.get_status_display()
        if question.has_expired:
            tone, label = "bad", str(_("Expired"))
        return format_html('<span class="badge badge--{}">{}</span>', tone, label)

    @admin.display(description=_("success rate"), ordering="rate")
    def success(self, question: Any) -> str | None:
        if not question.times_asked:
            return None
        rate = f"{question.success_percent}\xa0% ({question.times_asked})"
        flag = format_html('{} <span class="badge badge--bad">{}</span>', rate, _("Difficulty far off"))
        return flag if question.is_misrated else rate

    @admin.action(description=_("Change themes, categories or difficulty"), permissions=["change"])
    def retag(self, request: HttpRequest, questions: Questions) -> HttpResponse | None:
        form = RetagForm(request.POST if "apply" in request.POST else None)
        if form.is_valid():
            try:
                _say_changed(request, editing.retag(player(request), questions, **form.cleaned_data))
                return None
            except Refused as refusal:
                refusal.add_to(form)
        selected = request.POST.getlist(helpers.ACTION_CHECKBOX_NAME)
        return self.page(request, "retag", _("Retag"), form=form, count=questions.count(), selected=selected)

    def get_form(self, request: HttpRequest, obj: Question | None = None, change: bool = False, **kwargs: Any) -> Any:
        return form_for(player(request))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django's view is one transaction, and on SQLite every game would wait while it decodes a picture.
        if (upload := request.FILES.get("media_upload")) and self.has_change_permission(request):
            with suppress(Refused):
                files.receive(upload, sender=player(request), owner=None)
        return super().changeform_view(request, *args, **kwargs)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form, question = context["adminform"].form, context["original"]
        context |= {"form": form, "title": _("Edit a question") if question else _("New question"), "subtitle": None}
        if question:
            context["misses"] = question.misses.all()[:MISSES_SHOWN]
            context["waiting_reports"] = question.reports.filter(status=Report.Status.OPEN)
        return super().render_change_form(request, context | _preview(form, ""), *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        obj.pk = editing.save_question(player(request), form.record, obj.pk)
        if form.record.status == Question.Status.DRAFT:
            messages.warning(request, _("This question is a draft: no game asks it until you publish it."))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """`save_model` has written everything."""

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """The question's own history has the details."""
        return [{"added" if add else "changed": {}}]

    def response_change(self, request: HttpRequest, obj: Question) -> HttpResponse:
        if variant := request.POST.get("accept"):
            messages.success(request, _("“%(text)s” is now accepted.") % {"text": variant})
            return redirect(request.get_full_path())
        return super().response_change(request, obj)

    def response_post_save_change(self, request: HttpRequest, obj: Question) -> HttpResponseRedirect:
        came_from = request.GET.get("report", "")
        if report := obj.reports.filter(pk=came_from).first() if came_from.isdecimal() else None:
            return HttpResponseRedirect(address_of(report))
        return super().response_post_save_change(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        chosen = objs if isinstance(objs, QuerySet) else Question.objects.filter(pk=objs[0].pk)
        return deletion_summary(objs, {}, deleting.Deletion(chosen=chosen))

    def delete_model(self, request: HttpRequest, obj: Question) -> None:
        deleting.delete_questions(Question.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: Questions) -> None:
        deleting.delete_questions(queryset)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        require(request, "view_question")
        question = self.find(request, object_id)
        revisions = page_of(request, question.revisions.select_related("author"))
        entries = [
            (
                revision,
                [(label_of(name), *(_shown(name, side) for side in both)) for name, both in revision.changes.items()],
            )
            for revision in revisions
        ]
        return self.page(request, "history", _("History"), question=question, page=revisions, entries=entries)

    def preview(self, request: HttpRequest) -> HttpResponse:
        pk = request.POST.get("question", "")
        question = get_object_or_404(Question, pk=pk) if pk.isdecimal() else None
        sent = request.FILES if self.has_change_permission(request) else None
        form = form_for(player(request))(request.POST, sent, instance=question)
        form.is_valid()
        context = _preview(form, request.POST.get("attempt", "")) | {"form": form, "took_a_file": bool(sent)}
        return render(request, "questions/preview.html", context)

    def coverage(self, request: HttpRequest) -> HttpResponse:
        languages = coverage.languages()
        language = asked if (asked := request.GET.get("language", "").upper()) in languages else languages[0]
        tables = coverage.coverage(language)
        return self.page(
            request, "coverage", _("Coverage"), language=language, languages=languages, thin=coverage.THIN, **tables
        )

    def export(self, request: HttpRequest, format_name: str) -> HttpResponse:
        if format_name not in exporting.CONTENT_TYPES:
            raise Http404
        return _exported(Question.objects.all(), format_name)


def _exported(questions: Questions, format_name: str) -> HttpResponse:
    return exporting.download(list(store.read(questions).values()), format_name, "questions")


def _say_changed(request: HttpRequest, count: int) -> None:
    messages.success(
        request, ngettext("%(count)d question changed.", "%(count)d questions changed.", count) % {"count": count}
    )


def _preview(form: BankQuestionForm, attempt: str) -> dict[str, Any]:
    duplicates = similar.near_duplicates(form.record, but=form.instance.pk)
    return question_preview(form.record, form.editor, attempt) | {"duplicates": duplicates}


def _shown(name: str, value: Any) -> str:
    """A stored value, as the history shows it."""
    labels = {"type": Question.Type, "status": Question.Status, "difficulty": Question.Difficulty}
    if name in labels:
        return str(dict(labels[name].choices).get(value, value))
    if name == "media":
        return str(_("File %(name)s") % {"name": value[-12:]}) if value else ""
    if name == "clues":
        return "\n".join(f"{text} ({points})" for text, points in value)
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    return "\n".join(value) if isinstance(value, list) else str(value or "")
