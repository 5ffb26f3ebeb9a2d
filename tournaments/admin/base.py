from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import capfirst
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import PagesAdmin, page_context
from mindsoccer.errors import NotFound
from mindsoccer.web.forms import form_page
from tournaments.people import access


class OwnAdmin(PagesAdmin[Any]):
    """Limits an organiser to their own tournaments. Django's forms never save here: each page calls a service."""

    tournament_field = "tournament"
    actions = None
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "tournaments/admin/list.html"
    when_empty: StrOrPromise

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows, user = super().get_queryset(request), player(request)
        return rows if user.is_admin else self.own(rows, user)

    def own(self, rows: QuerySet[Any], user: User) -> QuerySet[Any]:
        return rows.filter(**{f"{self.tournament_field}__in": access.organised_by(user)})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        context: dict[str, Any] = {"title": capfirst(self.opts.verbose_name_plural)}
        with suppress(NotFound):
            chosen = access.find_tournament(request.GET.get("tournament__id__exact", "0"), request.user)
            context["tournament"] = chosen if access.manages(chosen, request.user) else None
        return super().changelist_view(request, context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return self.page(request, self.find(request, object_id))

    def page(self, request: HttpRequest, row: Any) -> HttpResponse:
        raise Http404

    def may_find(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def ask(
        self,
        request: HttpRequest,
        name: str,
        title: StrOrPromise,
        submit: Callable[..., HttpResponse],
        form: Callable[..., forms.BaseForm] = forms.Form,
        **context: Any,
    ) -> HttpResponse:
        return form_page(
            request, f"tournaments/admin/{name}.html", form, submit, page_context(self, request, title) | context
        )
