"""Balances and transfers: to read, to credit or debit, and to reverse."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.errors import Invalid
from mindsoccer.submissions.keys import key_of
from wallet import causes
from wallet.admin.base import ReadOnlyAdmin
from wallet.amounts import format_amount
from wallet.models import Account, Adjustment, Entry, Transfer
from wallet.payments import adjustments, providers
from wallet.web.fields import AmountField
from wallet.web.forms import note_field, token_field


class ReasonForm(forms.Form):
    reason = note_field(label=_("Reason"), help_text=_("The player reads it on their statement."))


class AdjustmentForm(ReasonForm):
    email = forms.EmailField(label=_("The player's e-mail address"), max_length=254)
    sense = forms.ChoiceField(
        label=_("Operation"),
        choices=[("credit", _("Credit the wallet")), ("debit", _("Debit the wallet"))],
        initial="credit",
        widget=forms.RadioSelect,
    )
    amount = AmountField(label=_("Amount in MLM"))
    token = token_field()
    field_order = ["email", "sense", "amount", "reason"]


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin):
    list_display = ["owner", "owner__email", "role", "money", "links"]
    list_display_links = None
    list_filter = ["currency", "role"]
    search_fields = ["owner__name", "owner__email", "key"]
    ordering = ["owner__name", "currency"]
    fields = ["owner", "role", "money"]
    change_list_template = "wallet/admin/books.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        return Account.objects.exclude(role=Account.Role.HOUSE).select_related("owner")

    @admin.display(description=_("balance"), ordering="balance")
    def money(self, account: Account) -> str:
        return format_amount(account.balance, account.currency)

    @admin.display(description="")
    def links(self, account: Account) -> str:
        email = account.owner.email if account.owner else None
        history = (reverse("admin:wallet_transfer_changelist"), urlencode({"q": email}), _("Statement"))
        adjust = (reverse("admin:wallet_transfer_add"), urlencode({"email": email}), _("Credit or debit"))
        return format_html('<a href="{}?{}">{}</a> · <a href="{}?{}">{}</a>', *history, *adjust) if email else ""


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin):
    list_display = ["id", "posted_at", "description", "legs"]
    list_display_links = ["id", "description"]
    list_filter = ["posted_at", "entries__account__currency"]
    search_fields = ["key", "entries__account__owner__name", "entries__account__owner__email"]
    list_per_page = 50
    change_list_template = "wallet/admin/books.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.prefetch_related(Prefetch("entries", Entry.objects.select_related("account__owner")))

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        words = causes.describe(listing.result_list)
        for transfer in listing.result_list:
            transfer.words = words[transfer.pk]
        return listing

    @admin.display(description=_("Operation"))
    def description(self, transfer: Any) -> str:
        return str(transfer.words)

    @admin.display(description=_("ledger entries"))
    def legs(self, transfer: Transfer) -> str:
        rows = (
            (_holder(entry.account), "+" * (entry.amount > 0), format_amount(entry.amount, entry.account.currency))
            for entry in transfer.entries.all()
        )
        return format_html_join("", "<div>{} <b>{}{}</b></div>", rows)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied

        owner = User.objects.filter(email=User.objects.normalize_email(request.POST.get("email"))).first()

        def adjust(email: str, sense: str, amount: int, reason: str, token: str) -> HttpResponse:
            if not owner:
                raise Invalid(_("No account has this address."), field="email")
            signed = amount if sense == "credit" else -amount
            moved = adjustments.adjust([owner], signed, reason, token=token or key_of(request), by=player(request))
            return _done(request, bool(moved))

        title, initial = _("Credit or debit"), {"email": request.GET.get("email", "")}
        return self.action_page(
            request, "wallet/admin/action.html", title, AdjustmentForm, adjust, owner=owner, initial=initial
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        transfer: Transfer = self.find(request, object_id)

        def undo(reason: str) -> HttpResponse:
            adjustments.reverse_transfer(transfer, reason, by=player(request))
            return _done(request, True)

        repaid = transfer.entries.filter(amount__lt=0, account__owner__isnull=False).values("account__owner")
        about: dict[str, Any] = {
            "owner": User.objects.filter(pk__in=repaid).first(),
            "transfer": transfer,
            "legs": self.legs(transfer),
            "adjustment": Adjustment.objects.filter(key=transfer.key).first(),
            "reversal": adjustments.reversal_of(transfer),
            "obstacle": adjustments.obstacle_to_reversing(transfer),
        }
        title = causes.describe([transfer])[transfer.pk]
        return self.action_page(request, "wallet/admin/transfer.html", title, ReasonForm, undo, **about)


def _holder(account: Account) -> str:
    if account.owner is None:
        gateway = providers.GATEWAYS.get(account.key.removeprefix("clearing:"))
        return gateway.name if gateway else account.get_role_display()
    blocked = account.role == Account.Role.ESCROW
    return f"{account.owner.name} ({account.get_role_display().lower()})" if blocked else account.owner.name


def _done(request: HttpRequest, is_new: bool) -> HttpResponse:
    if is_new:
        messages.success(request, _("The transfer is posted."))
    else:
        messages.warning(request, _("This form had already been sent: its transfer was posted once."))
    return redirect("admin:wallet_transfer_changelist")
