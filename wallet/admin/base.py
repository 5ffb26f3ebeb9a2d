from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.accounts.web.forms import code_field, current_password_field
from mindsoccer.admin import RecordAdmin, page_context
from mindsoccer.web.forms import form_page
from wallet.payments import approvals


class ReadOnlyAdmin(RecordAdmin):
    """Nothing is saved or deleted from here: its forms call the wallet's own functions."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return settings.MONEY and super().has_view_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def action_page(
        self,
        request: HttpRequest,
        template: str,
        title: StrOrPromise,
        form: Callable[..., forms.Form],
        submit: Callable[..., HttpResponse],
        *,
        owner: User | None = None,
        **context: Any,
    ) -> HttpResponse:
        """`owner` is whose money the form decides about. No administrator is left to decide about their own."""
        admin = player(request)
        barred = approvals.obstacle(admin, owner) if owner else None
        asks_proof = owner == admin and not barred

        def build(*data: Any, **options: Any) -> forms.Form:
            built = form(*data, **options)
            if asks_proof:
                built.fields.update(_proof_field(admin))
            return built

        def checked(otp: str = "", current_password: str = "", **fields: Any) -> HttpResponse:
            if owner:
                approvals.authorise(admin, owner, otp=otp, current_password=current_password)
            return submit(**fields)

        context |= page_context(self, request, title, barred=barred)
        return form_page(request, template, build, checked, context, initial=context.get("initial"))


def _proof_field(admin: User) -> dict[str, forms.Field]:
    name, field = ("otp", code_field()) if factors.has_one(admin) else ("current_password", current_password_field())
    field.help_text = _("This is your own money. As the only administrator you may decide, and the log marks it.")
    return {name: field}
