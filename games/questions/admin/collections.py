"""Themes, categories and import batches."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.packs import from_bank
from games.questions.admin.base import M, WorkshopAdmin, deletion_summary
from games.questions.content import deleting, editing
from games.questions.content.deleting import Deletion
from games.questions.models import Batch, Category, Question, Theme
from mindsoccer.accounts.web.access import player
from mindsoccer.web.forms import NamedForm

# A join goes round `Question.objects`, and packs' questions have themes too.
IN_THE_BANK = Q(questions__pack=None)


class GroupingAdmin(WorkshopAdmin[M]):
    # The field of a question that leads here.
    relation: str
    form = NamedForm

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return deletion_summary(objs, {self.opts.verbose_name_plural: len(objs)}, self.deletion_of(list(objs)))

    def deletion_of(self, objects: list[M]) -> Deletion:
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        drafts = Count("questions", filter=IN_THE_BANK & Q(questions__status=Question.Status.DRAFT))
        counted = super().get_queryset(request).annotate(size=Count("questions", filter=IN_THE_BANK), drafts=drafts)
        return counted.order_by(*self.opts.ordering or ())

    @admin.display(description=_("questions"), ordering="size")
    def listed(self, grouping: Any) -> str:
        url = reverse("admin:questions_question_changelist", query={f"{self.relation}__id__exact": grouping.pk})
        return format_html('<a href="{}">{}</a>', url, grouping.size)


class CollectionAdmin(GroupingAdmin[M]):
    def get_urls(self) -> list[URLPattern]:
        route = self.route("<int:pk>/privatise", self.privatise, needs="delete_question", post=True)
        return [route, *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if shown := context["original"]:
            context["privatise_url"] = reverse(f"admin:questions_{self.opts.model_name}_privatise", args=[shown.pk])
        return super().render_change_form(request, context, *args, **kwargs)

    def privatise(self, request: HttpRequest, pk: int) -> HttpResponse:
        collection: Any = self.find(request, pk)
        pack = from_bank.make_private(player(request), collection)
        messages.success(request, _("Its questions have left the bank, and are now this private quiz of yours."))
        return redirect(pack)


class TagAdmin(GroupingAdmin[M]):
    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> list[str]:
        """Rooms, exports and the bundled bank refer to it by its slug."""
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: M | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": [self.list_display[0]]}


@admin.register(Theme)
class ThemeAdmin(TagAdmin[Theme]):
    relation = "themes"
    fields = ["name_fr", "name_en", "slug"]
    list_display = ["name_fr", "name_en", "slug", "listed"]

    def deletion_of(self, objects: list[Theme]) -> Deletion:
        return Deletion(themes=objects)


@admin.register(Category)
class CategoryAdmin(TagAdmin[Category], CollectionAdmin[Category]):
    change_form_template = "questions/category_form.html"
    relation = "categories"
    fields = ["name", "slug", "exclusive"]
    list_display = ["name", "slug", "exclusive", "listed"]

    def deletion_of(self, objects: list[Category]) -> Deletion:
        return Deletion(categories=objects)


@admin.register(Batch)
class BatchAdmin(CollectionAdmin[Batch]):
    relation = "batch"
    change_form_template = "questions/batch_form.html"
    change_list_template = "questions/batch_list.html"
    fields = ["name", "exclusive"]
    list_display = ["name", "listed", "draft_count", "created_at", "exclusive"]
    actions = ["publish_all"]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/publish", self.publish, needs="change_question", post=True), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Batch | None = None) -> bool:
        return request.user.has_perms(["questions.delete_batch", "questions.delete_question"])

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("questions.change_question")

    @admin.display(description=_("drafts"), ordering="drafts")
    def draft_count(self, batch: Any) -> int:
        return int(batch.drafts)

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish_all(self, request: HttpRequest, batches: Any) -> None:
        count = sum(editing.publish_batch(player(request), batch) for batch in batches)
        message = ngettext("%(count)d question published.", "%(count)d questions published.", count)
        messages.success(request, message % {"count": count})

    def publish(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.publish_all(request, [self.find(request, pk)])
        return redirect("admin:questions_batch_change", pk)

    def deletion_of(self, objects: list[Batch]) -> Deletion:
        return Deletion(batches=objects)

    def delete_model(self, request: HttpRequest, obj: Batch) -> None:
        deleting.remove_batch(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Batch]) -> None:
        for batch in queryset:
            deleting.remove_batch(batch)
