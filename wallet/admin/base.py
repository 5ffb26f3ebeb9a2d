from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from mindsoccer.admin import RecordAdmin, page_context
from mindsoccer.web.forms import form_page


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
        form: type[forms.Form],
        submit: Callable[..., HttpResponse],
        **context: Any,
    ) -> HttpResponse:
        context |= page_context(self, request, title)
        return form_page(request, template, form, submit, context, initial=context.get("initial"))
