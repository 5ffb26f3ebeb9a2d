"""Reports are all that the admin knows of packs."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.packs import reporting, writing
from games.packs.models import PackReport
from games.questions.media import addresses
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import RecordAdmin, page_context
from mindsoccer.errors import Refused
from mindsoccer.social.admin import UnsettledReportFilter

SHOWN = ("name", "reason", "owner", "reporter", "created_at", "settled_at", "opening")


@admin.register(PackReport)
class PackReportAdmin(RecordAdmin):
    list_display = SHOWN
    list_filter = [UnsettledReportFilter]
    list_select_related = ["owner", "reporter"]
    fields = SHOWN
    actions = ["dismiss", "remove"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.open)
        return [path("<int:object_id>/open/", view, name="packs_packreport_open"), *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: PackReport | None = None) -> bool:
        """Its history is the log of who opened the pack."""
        return False

    @admin.display(description=_("questions"))
    def opening(self, report: PackReport) -> str | None:
        if report.settled_at or not report.pack_id:
            return None
        url = reverse("admin:packs_packreport_open", args=[report.pk])
        return format_html('<a href="{}">{}</a>', url, _("Open it (this is logged)"))

    def open(self, request: HttpRequest, object_id: int) -> HttpResponse:
        report, reader = self.find(request, object_id), player(request)
        pack = reporting.open_reported(reader, report)
        shown = [(record, addresses.for_author(record, reader)) for record in writing.records_of(pack)]
        return render(request, "packs/opened.html", page_context(self, request, pack.name, report=report, shown=shown))

    @admin.action(description=_("Keep the quiz and close the report"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[PackReport]) -> None:
        self._settle(request, reports, delete=False)

    @admin.action(description=_("Delete the quiz"))
    def remove(self, request: HttpRequest, reports: QuerySet[PackReport]) -> None:
        self._settle(request, reports, delete=True)

    def _settle(self, request: HttpRequest, reports: QuerySet[PackReport], *, delete: bool) -> None:
        try:
            for report in reports:
                reporting.settle(player(request), report, delete=delete)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("The reports are settled."))
