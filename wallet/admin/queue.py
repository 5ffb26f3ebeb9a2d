"""The queue of top-ups and withdrawals, and the instructions that players follow."""

from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from mindsoccer.accounts.admin import LoggedTextAdmin
from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Refused
from wallet import ledger
from wallet.admin import provider_pages
from wallet.admin.base import ReadOnlyAdmin
from wallet.amounts import format_amount
from wallet.models import Funding, Instructions
from wallet.payments import approvals, funding, providers
from wallet.web.forms import note_field

MOST_AT_ONCE = 100


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("approve", _("Approve: the money has changed hands")), ("decline", _("Decline the request"))],
        widget=forms.RadioSelect,
    )
    reply = note_field(label=_("Message to the player"), required=False, help_text=_("Needed if you decline."))
    vouch = forms.BooleanField(
        label=_("I vouch for this player"),
        required=False,
        help_text=_("You know that this account is its owner's. That stands in for a verified address."),
    )
    field_order = ["vouch", "decision", "reply"]

    def __init__(self, *args: Any, may_vouch: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        if not may_vouch:
            del self.fields["vouch"]


class SendingForm(DecisionForm):
    decision = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("approve", _("Approve: send the money now")), ("decline", _("Decline the request"))],
        widget=forms.RadioSelect,
    )


class ToCheckFilter(admin.SimpleListFilter):
    title = _("problem")
    parameter_name = "check"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Payments to check"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.to_check() if self.value() else queryset


@admin.register(Funding)
class FundingAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "user", "money", "state", "reference", "created_at", "settled_by"]
    list_filter = ["status", "direction", ToCheckFilter]
    list_select_related = ["user", "settled_by"]
    search_fields = ["user__name", "user__email", "reference", "=remote_id"]
    actions = ["approve_selected"]
    change_list_template = "wallet/admin/queue.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("approve/", view(self.approve_view), name="wallet_funding_approve"),
            path("reconciliation/", view(self.reconciliation_view), name="wallet_funding_reconciliation"),
            *super().get_urls(),
        ]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Those that wait, oldest first; then the rest, newest first."""
        return [Case(When(status=Funding.Status.PENDING, then=F("pk"))).asc(nulls_last=True), "-pk"]

    @admin.display(description=_("amount"), ordering="amount")
    def money(self, asked: Funding) -> str:
        return asked.sum

    @admin.display(description=_("status"), ordering="status")
    def state(self, asked: Funding) -> str:
        return f"⚠ {asked.get_problem_display()}" if asked.needs_checking else asked.get_status_display()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        is_read = request.method == "GET" and self.has_view_permission(request)
        if is_read and not providers.is_set() and not Instructions.objects.exists():
            messages.warning(request, _("Players do not know how to pay yet: write the payment instructions."))
        context = {"title": _("Top-ups and withdrawals"), "gateway": providers.gateway()}
        return super().changelist_view(request, context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        asked: Funding = self.find(request, object_id)
        about: dict[str, Any] = {
            "owner": asked.user,
            "funding": asked,
            "balances": ledger.balances(asked.user),
            "twins": funding.same_payment(asked),
        }
        if asked.is_automatic and not asked.is_pending:
            return provider_pages.request_page(self, request, asked, about)

        def settle(decision: str, reply: str, vouch: bool = False) -> HttpResponse:
            approvals.decide(asked, player(request), approve=decision == "approve", reply=reply, vouch=vouch)
            if asked.is_automatic and decision == "approve":
                messages.success(request, _("The withdrawal is approved, and is being sent."))
            else:
                messages.success(request, _("The request is settled, and the player has been told."))
            return redirect("admin:wallet_funding_changelist")

        may_vouch = False
        if asked.is_withdrawal and asked.is_pending:
            about["held"] = approvals.obstacle_to_paying(asked.user)
            about["doubts"] = approvals.doubts_about(asked)
            about["changes"] = approvals.recent_changes(asked.user).select_related("by")[:10]
            may_vouch = not (about["held"] or asked.user.is_verified_or_vouched)
        form = partial(SendingForm if asked.is_automatic else DecisionForm, may_vouch=may_vouch)
        return self.action_page(request, "wallet/admin/funding.html", str(asked), form, settle, **about)

    @admin.action(description=_("Approve the selected requests…"), permissions=["view"])
    def approve_selected(self, request: HttpRequest, queryset: QuerySet[Funding]) -> HttpResponse:
        ids = queryset.filter(status=Funding.Status.PENDING).values_list("pk", flat=True)[:MOST_AT_ONCE]
        return redirect(f"{reverse('admin:wallet_funding_approve')}?{urlencode({'id': list(ids)}, doseq=True)}")

    def approve_view(self, request: HttpRequest) -> HttpResponse:
        """A reference that is on another request is left for that request's own page, which shows both."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        ids = [each for each in request.GET.getlist("id") if each.isdecimal() and len(each) < 19][:MOST_AT_ONCE]
        chosen = list(funding.pending().filter(pk__in=ids).select_related("user").order_by("pk"))
        doubtful = [asked for asked in chosen if funding.same_payment(asked)]
        held = [asked for asked in chosen if approvals.needs_its_own_page(asked, player(request))]
        clear = [asked for asked in chosen if asked not in doubtful and asked not in held]

        def approve() -> HttpResponse:
            count = 0
            for asked in clear:
                try:
                    approvals.decide(asked, player(request), approve=True)
                    count += 1
                except Refused as refusal:
                    messages.error(request, f"{asked} · {refusal}")
            done = ngettext("%(count)d request approved.", "%(count)d requests approved.", count)
            messages.success(request, done % {"count": count})
            return redirect("admin:wallet_funding_changelist")

        about: dict[str, Any] = {
            "clear": clear,
            "doubtful": doubtful,
            "held": held,
            "coming_in": format_amount(sum(asked.amount for asked in clear if not asked.is_withdrawal)),
            "going_out": format_amount(sum(asked.amount for asked in clear if asked.is_withdrawal)),
        }
        title = _("Approve several requests")
        return self.action_page(request, "wallet/admin/approve.html", title, forms.Form, approve, **about)

    def reconciliation_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return provider_pages.reconciliation_page(self, request)


@admin.register(Instructions)
class InstructionsAdmin(LoggedTextAdmin):
    list_display = ["direction", "language", "text"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return settings.MONEY and super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return settings.MONEY and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return settings.MONEY and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return settings.MONEY and super().has_delete_permission(request, obj)
