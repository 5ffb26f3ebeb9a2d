from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts import badges
from mindsoccer.accounts.access import player
from mindsoccer.accounts.models import Badge, User

admin.site.site_header = admin.site.site_title = "MindSoccer"
admin.site.index_title = _("Administration")


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["name", "email", "country", "is_guest", "is_active", "date_joined"]
    list_filter = ["groups", "is_guest", "is_active"]
    search_fields = ["name", "email"]
    ordering = ["-date_joined"]
    fields = ["name", "email", "country", "language", "is_active", "groups", "is_guest", "date_joined", "last_login"]
    readonly_fields = ["is_guest", "date_joined", "last_login"]
    filter_horizontal = ["groups"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Games and the ledger refer to users by id."""
        return False


@admin.register(Badge)
class BadgeAdmin(admin.ModelAdmin[Badge]):
    list_display = ["user", "kind", "granted_at", "granted_by"]
    list_filter = ["kind"]
    list_select_related = ["user", "granted_by"]
    search_fields = ["user__name", "user__email"]
    autocomplete_fields = ["user"]

    def has_change_permission(self, request: HttpRequest, obj: Badge | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Badge, form: Any, change: bool) -> None:
        badges.grant_badge(obj.user, obj.kind, by=player(request))
        obj.pk = obj.user.badges.get(kind=obj.kind).pk

    def delete_model(self, request: HttpRequest, obj: Badge) -> None:
        badges.revoke_badge(obj.user, obj.kind)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Badge]) -> None:
        for badge in queryset:
            self.delete_model(request, badge)
