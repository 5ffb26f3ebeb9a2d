from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import RecordAdmin
from mindsoccer.errors import Refused
from mindsoccer.social.conversations import moderation
from mindsoccer.social.models import Mail, Report, Sanction
from mindsoccer.social.notifications import mail


class UnsettledReportFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "waiting"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", gettext("To review"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(settled_at=None) if self.value() else queryset


@admin.register(Report)
class ReportAdmin(RecordAdmin):
    list_display = ["text", "author", "reporter", "created_at", "settled_at"]
    list_filter = [UnsettledReportFilter]
    list_select_related = ["author", "reporter"]
    search_fields = ["author__name", "text"]
    fields = ["text", "author", "reporter", "created_at", "settled_by", "settled_at"]
    actions = ["dismiss", "remove", "mute", "suspend"]

    @admin.action(description=_("Keep the message and close the report"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, remove=False)

    @admin.action(description=_("Remove the message"))
    def remove(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, remove=True)

    @admin.action(description=_("Remove it, and mute its author for 24 hours"))
    def mute(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._punish(request, reports, Sanction.Kind.MUTE, timedelta(days=1))

    @admin.action(description=_("Remove it, and suspend its author for 7 days"))
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._punish(request, reports, Sanction.Kind.SUSPENSION, timedelta(days=7))

    def _punish(self, request: HttpRequest, reports: QuerySet[Report], kind: str, length: timedelta) -> None:
        for author in {report.author for report in reports}:
            with translation.override(author.language):
                reason = gettext("A message of yours was reported and removed.")
            try:
                moderation.sanction(player(request), author, kind, reason, clock.now() + length)
            except Refused as refusal:
                messages.error(request, f"{author} · {refusal}")
        self._settle(request, reports, remove=True)

    def _settle(self, request: HttpRequest, reports: QuerySet[Report], *, remove: bool) -> None:
        for report in reports:
            moderation.settle(player(request), report, remove=remove)
        messages.success(request, _("The reports are settled."))


@admin.register(Sanction)
class SanctionAdmin(RecordAdmin):
    list_display = ["user", "kind", "reason", "ends_at", "in_force", "given_by"]
    list_filter = ["in_force", "kind"]
    list_select_related = ["user", "given_by"]
    search_fields = ["user__name"]
    autocomplete_fields = ["user"]
    fields = ["user", "kind", "reason", "ends_at"]
    actions = ["lift"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        class CheckedForm(forms.ModelForm[Sanction]):
            def clean(self) -> None:
                try:
                    if user := self.cleaned_data.get("user"):
                        moderation.check_sanction(player(request), user, self.cleaned_data.get("ends_at"))
                except Refused as refusal:
                    refusal.add_to(self)

        return super().get_form(request, obj, change, **{**kwargs, "form": CheckedForm})

    def save_model(self, request: HttpRequest, obj: Sanction, form: Any, change: bool) -> None:
        obj.pk = moderation.sanction(player(request), obj.user, obj.kind, obj.reason, obj.ends_at).pk

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting a suspension would leave its account locked for ever."""
        return False

    @admin.action(description=_("Lift these sanctions"))
    def lift(self, request: HttpRequest, sanctions: QuerySet[Sanction]) -> None:
        for sanction in sanctions:
            moderation.lift(sanction, by=player(request))
        messages.success(request, _("The sanctions are lifted."))


@admin.register(Mail)
class MailAdmin(RecordAdmin):
    list_display = ["kind", "user", "status", "due_at", "attempts", "error"]
    fields = ["kind", "user", "status", "due_at", "attempts", "error"]
    list_filter = ["status"]
    list_select_related = ["user"]
    actions = ["send_again"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A warning about what an administrator did must not be theirs to stop."""
        return False

    @admin.display(description=_("kind of e-mail"), ordering="letter")
    def kind(self, row: Mail) -> str:
        """Its subject is worded as it leaves, and is not kept."""
        return row.letter

    @admin.action(description=_("Try the failed ones again"))
    def send_again(self, request: HttpRequest, mails: QuerySet[Mail]) -> None:
        for row in mails:
            mail.send_again(row)
        messages.success(request, _("They are back in the queue."))
