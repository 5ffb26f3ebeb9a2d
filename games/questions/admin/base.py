"""What the workshop's pages share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from games.questions.content.deleting import Deletion
from mindsoccer.admin import PagesAdmin, page_context

M = TypeVar("M", bound=Model)
PAGE_SIZE = 50


class WorkshopAdmin(PagesAdmin[M]):
    delete_confirmation_template = "questions/delete.html"
    delete_selected_confirmation_template = "questions/delete_selected.html"

    def route(self, pattern: str, view: Callable[..., HttpResponse], *, needs: str, post: bool = False) -> URLPattern:
        """A page named `admin:questions_MODEL_VIEW`, for those who have the permission `questions.NEEDS`."""

        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            require(request, needs)
            return (require_POST(view) if post else view)(request, **arguments)

        return path(
            pattern, self.admin_site.admin_view(guarded), name=f"questions_{self.opts.model_name}_{view.__name__}"
        )

    def may_find(self, request: HttpRequest) -> bool:
        """Each `route` names the permission that it needs."""
        return True

    def page(self, request: HttpRequest, template: str, title: StrOrPromise, **more: Any) -> HttpResponse:
        return render(request, f"questions/{template}.html", page_context(self, request, title, **more))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(f"questions.{name}" for name in permissions):
        raise PermissionDenied


def page_of(request: HttpRequest, rows: QuerySet[M]) -> Page[M]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def deletion_summary(
    objects: Iterable[Model], counts: dict[Any, int], deletion: Deletion | None = None
) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
    """In place of Django's list of every related row, which takes minutes for a large batch."""
    names = [str(each) for each, _shown in zip(objects, range(PAGE_SIZE), strict=False)]
    summary = {str(name): count for name, count in counts.items()}
    if deletion is None:
        return names, summary, set(), []
    return names, summary | deletion.consequences(), set(), deletion.obstacles()
