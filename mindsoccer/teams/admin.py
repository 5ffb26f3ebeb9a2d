"""Administrators can change a name or remove a crest that has no place on the site."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindsoccer.teams import identity
from mindsoccer.teams.models import Team
from mindsoccer.web.forms import NamedForm


@admin.register(Team)
class TeamAdmin(admin.ModelAdmin[Team]):
    form = NamedForm
    list_display = ["name", "captain", "created_at", "disbanded_at"]
    list_select_related = ["captain"]
    search_fields = ["name"]
    fields = ["name", "captain", "coach", "created_at", "disbanded_at"]
    readonly_fields = ["captain", "coach", "created_at", "disbanded_at"]
    actions = ["remove_crests"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Team | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"])

    @admin.action(description=_("Remove the crests of the selected teams"), permissions=["change"])
    def remove_crests(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        for team in teams:
            identity.replace_crest(team, "")
            self.log_change(request, team, _("Crest removed."))
