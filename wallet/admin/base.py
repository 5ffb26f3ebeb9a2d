from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from mindsoccer.admin import RecordAdmin, page_context
from mindsoccer.forms import form_page


class ReadOnlyAdmin(RecordAdmin):
    """Nothing is saved or deleted from here: its forms call the wallet's own functions."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def find(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if found := self.get_object(request, object_id):
            return found
        raise Http404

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
