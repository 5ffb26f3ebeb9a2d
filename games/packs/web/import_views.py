"""A file into a pack, with the preview that the bank's editors get."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.files import File
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from games.packs import access, importing
from games.packs.models import Pack
from games.packs.web.forms import FileForm, ReadingForm, readers_language
from games.questions.admin.import_forms import MendForm
from games.questions.admin.previews import file_limits, rows_preview
from games.questions.content import rules
from games.questions.exchange import exporting, uploads
from games.questions.models import Upload
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.errors import NotFound
from mindsoccer.web.forms import form_page


@account_required
def as_new_pack(request: HttpRequest) -> HttpResponse:
    return _file_page(request, None, lambda file: importing.receive_as_new(player(request), file, readers_language()))


def into_pack(request: HttpRequest, pack_id: int) -> HttpResponse:
    pack = access.editable_pack(request.user, pack_id)
    return _file_page(request, pack, lambda file: importing.receive(player(request), pack, file))


@account_required
def template(request: HttpRequest, format_name: str) -> HttpResponse:
    if format_name not in exporting.CONTENT_TYPES:
        raise Http404
    return exporting.attachment(exporting.template(format_name), _("question-template"), format_name)


def review(request: HttpRequest, pack_id: int, upload_id: int) -> HttpResponse:
    pack, upload = _find(request, pack_id, upload_id)
    if upload.state in Upload.BUSY:
        return render(request, "packs/import_busy.html", {"pack": pack, "upload": upload})
    if upload.state == Upload.State.DONE:
        importing.follow_language(pack)
        message = _("Import finished. Added: %(added)d. Updated: %(updated)d.")
        messages.success(request, message % upload.summary["written"])
        return redirect(pack)

    def submit(**options: Any) -> HttpResponse:
        importing.read_again(player(request), upload, **options)
        return _back_to(upload)

    context = rows_preview(request, upload) | {"pack": pack, "summary": upload.summary}
    return form_page(request, "packs/import_review.html", ReadingForm, submit, context, upload=upload)


def progress(request: HttpRequest, pack_id: int, upload_id: int) -> HttpResponse:
    _pack, upload = _find(request, pack_id, upload_id)
    if upload.state not in Upload.BUSY:
        return HttpResponseClientRefresh()
    return render(request, "questions/import_progress.html", {"upload": upload})


def mend(request: HttpRequest, pack_id: int, upload_id: int, row_id: int) -> HttpResponse:
    pack, upload = _find(request, pack_id, upload_id)
    if not (row := upload.rows.filter(pk=row_id).first()):
        messages.warning(request, _("The file was read again, and this row is no longer in the preview."))
        return _back_to(upload)

    def submit(as_is: bool = False, **values: Any) -> HttpResponse:
        importing.mend(player(request), upload, row, values, as_is=as_is)
        return _back_to(upload)

    context = {"pack": pack, "upload": upload, "row": row}
    return form_page(request, "packs/import_mend.html", MendForm, submit, context, row=row)


@require_POST
def confirm(request: HttpRequest, pack_id: int, upload_id: int) -> HttpResponse:
    _pack, upload = _find(request, pack_id, upload_id)
    uploads.confirm(upload)
    return _back_to(upload)


@require_POST
def discard(request: HttpRequest, pack_id: int, upload_id: int) -> HttpResponse:
    pack, upload = _find(request, pack_id, upload_id)
    if importing.discard(player(request), pack, upload):
        return redirect("packs:import-new")
    return redirect("packs:import", pack.pk)


def _file_page(request: HttpRequest, pack: Pack | None, receive: Callable[["File[bytes]"], Upload]) -> HttpResponse:
    context = file_limits() | {"pack": pack, "max_rows": rules.MAX_PACK_QUESTIONS}
    return form_page(request, "packs/import.html", FileForm, lambda file: _back_to(receive(file)), context)


def _find(request: HttpRequest, pack_id: int, upload_id: int) -> tuple[Pack, Upload]:
    pack = access.editable_pack(request.user, pack_id)
    if upload := importing.uploads_of(pack).filter(pk=upload_id).first():
        return pack, upload
    raise NotFound(_("This file is no longer waiting. Send it again."))


def _back_to(upload: Upload) -> HttpResponse:
    return redirect("packs:review", upload.pack_id, upload.pk)
