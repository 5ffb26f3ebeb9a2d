from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games.questions.admin.base import WorkshopAdmin, require
from games.questions.admin.import_forms import MendForm, OptionsForm, UploadForm
from games.questions.admin.previews import file_limits, rows_preview
from games.questions.exchange import exporting, uploads
from games.questions.models import Batch, Question, Upload
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import page_context
from mindsoccer.web.forms import form_page

RECENT = 20
UPLOADS = Upload.objects.filter(pack=None).defer("content")


@admin.register(Upload)
class UploadAdmin(WorkshopAdmin[Upload]):
    def get_urls(self) -> list[URLPattern]:
        route = partial(self.route, needs="add_upload")
        return [
            route("", self.changelist),
            route("template.<slug:format_name>", self.template),
            route("<int:pk>/", self.review),
            route("<int:pk>/progress", self.progress),
            route("<int:pk>/rows/<int:row_id>", self.mend),
            route("<int:pk>/confirm", self.confirm, post=True),
            route("<int:pk>/discard", self.discard, post=True),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Upload]:
        return UPLOADS.all()

    def has_add_permission(self, request: HttpRequest) -> bool:
        """The list is the page that takes a file."""
        return False

    def changelist(self, request: HttpRequest) -> HttpResponse:
        def submit(**fields: Any) -> HttpResponse:
            return _back_to(uploads.receive(player(request), **fields))

        context = page_context(
            self,
            request,
            _("Import questions"),
            recent=UPLOADS.select_related("author")[:RECENT],
            **file_limits(),
        )
        return form_page(request, "questions/import.html", UploadForm, submit, context)

    def template(self, request: HttpRequest, format_name: str) -> HttpResponse:
        if format_name not in exporting.CONTENT_TYPES:
            raise Http404
        return exporting.attachment(exporting.template(format_name), _("question-template"), format_name)

    def review(self, request: HttpRequest, pk: int) -> HttpResponse:
        upload = self.find(request, pk)
        if upload.state in Upload.BUSY:
            return self.page(request, "import_busy", upload.name, upload=upload)

        def submit(**options: Any) -> HttpResponse:
            uploads.revise(upload, **options)
            return _back_to(upload)

        context = page_context(self, request, upload.name, batches=_batches(upload), **rows_preview(request, upload))
        return form_page(request, "questions/import_review.html", OptionsForm, submit, context, upload=upload)

    def progress(self, request: HttpRequest, pk: int) -> HttpResponse:
        upload = self.find(request, pk)
        if upload.state not in Upload.BUSY:
            return HttpResponseClientRefresh()
        return render(request, "questions/import_progress.html", {"upload": upload})

    def mend(self, request: HttpRequest, pk: int, row_id: int) -> HttpResponse:
        upload = self.find(request, pk)
        if not (row := upload.rows.filter(pk=row_id).first()):
            messages.warning(request, _("The file was read again, and this row is no longer in the preview."))
            return _back_to(upload)

        def submit(as_is: bool = False, **values: Any) -> HttpResponse:
            uploads.mend(upload, row, values, as_is=as_is)
            return _back_to(upload)

        context = page_context(self, request, _("Mend line %(place)s") % {"place": row.place}, upload=upload, row=row)
        return form_page(request, "questions/import_mend.html", MendForm, submit, context, row=row)

    def confirm(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "add_question", "change_question")
        upload = self.find(request, pk)
        uploads.confirm(upload)
        return _back_to(upload)

    def discard(self, request: HttpRequest, pk: int) -> HttpResponse:
        uploads.discard(self.find(request, pk))
        return redirect("admin:questions_upload_changelist")


def _batches(upload: Upload) -> QuerySet[Batch]:
    """Its own, and the kept-out ones that it restored."""
    drafts = Count("questions", filter=Q(questions__status=Question.Status.DRAFT))
    mine = Q(pk=upload.batch_id) | Q(pk__in=upload.summary.get("batches", []))
    return Batch.objects.filter(mine).annotate(drafts=drafts).order_by("exclusive", "pk")


def _back_to(upload: Upload) -> HttpResponse:
    return redirect("admin:questions_upload_review", upload.pk)
