from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User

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
