from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.web.access import player
from mindsoccer.admin import page_context
from mindsoccer.social.conversations import chat
from tournaments import wording
from tournaments.admin.base import OwnAdmin
from tournaments.models import Deed, Match
from tournaments.pages.match import with_forms
from tournaments.people.chat import MATCH_CHAT

OWN_TOURNAMENTS = ("tournament", admin.RelatedOnlyFieldListFilter)


def record_of(request: HttpRequest, match: Match) -> dict[str, Any]:
    """For whoever rules on a result: the chat, and the reports that came before that result too."""
    transcript = chat.history(MATCH_CHAT.key(match.pk), player(request))
    return {"transcript": transcript, "reports": match.reports.select_related("user")}


class WorkFilter(admin.SimpleListFilter):
    title = _("what it needs")
    parameter_name = "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("score", _("A score")), ("room", _("A room that can start"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "score":
            return queryset.to_score(player(request))
        return queryset.stuck() if self.value() == "room" else queryset


@admin.register(Match)
class MatchAdmin(OwnAdmin):
    list_display = ["__str__", "result", "round", "tournament", "due_at"]
    when_empty = _("Matches appear here once you start a tournament.")
    list_filter = [WorkFilter, "status", OWN_TOURNAMENTS]
    list_select_related = ["tournament", "round", "player1", "player2", "winner"]
    search_fields = ["player1__name", "player2__name", "team1__name", "team2__name"]
    ordering = ["-pk"]

    @admin.display(description=_("Result"))
    def result(self, match: Match) -> str:
        return wording.outcome_words(match)

    def page(self, request: HttpRequest, row: Match) -> HttpResponse:
        context = page_context(self, request, str(row)) | record_of(request, row)
        desk = reverse("admin:tournaments_tournament_change", args=[row.tournament_id])
        return with_forms(request, row, "tournaments/admin/match.html", context, then=desk)


@admin.register(Deed)
class DeedAdmin(OwnAdmin):
    list_display = ["verb", "details", "by", "at", "tournament"]
    when_empty = _("The log begins when you create a tournament.")
    list_display_links = None
    list_filter = ["verb", OWN_TOURNAMENTS]
    list_select_related = ["tournament", "actor", "player", "match__player1", "match__player2"]

    def has_change_permission(self, request: HttpRequest, obj: Deed | None = None) -> bool:
        return False

    @admin.display(description=_("By"))
    def by(self, deed: Deed) -> str:
        return str(deed.actor or "MindSoccer")

    @admin.display(description=_("Details"))
    def details(self, deed: Deed) -> str:
        return wording.deed_words(deed)
