"""What waits for a decision."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from tournaments.admin import forms
from tournaments.admin.base import OwnAdmin
from tournaments.admin.matches import OWN_TOURNAMENTS, record_of
from tournaments.models import BadgeApplication, Dispute
from tournaments.money.no_shows import no_shows_of
from tournaments.pages.match import file_of
from tournaments.people import badges
from tournaments.scoring import disputes

WAITS_FOR = {
    "organiser": _("Waiting for the organiser"),
    "admin": _("Waiting for an administrator"),
    "nobody": _("Dispute settled"),
}
DECISION_FORMS: dict[str, Callable[..., BaseForm]] = {
    Dispute.Kind.COMPLAINT: forms.MatchDecisionForm,
    Dispute.Kind.REPORTS: forms.DisagreementForm,
    Dispute.Kind.DISQUALIFICATION: forms.ConfirmationForm,
    Dispute.Kind.PRIZE: forms.HeldPrizeForm,
}


class ProgressFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "waits_for"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(WAITS_FOR.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Dispute]) -> QuerySet[Dispute]:
        if not self.value():
            return queryset
        if self.value() == "nobody":
            return queryset.exclude(settled_at=None)
        waiting, for_admins = queryset.filter(settled_at=None), Dispute.objects.for_admins()
        return waiting.filter(pk__in=for_admins) if self.value() == "admin" else waiting.exclude(pk__in=for_admins)


@admin.register(Dispute)
class DisputeAdmin(OwnAdmin):
    list_display = ["kind", "progress", "about", "tournament", "created_at"]
    when_empty = _("No dispute. You will be told when a player opens one.")
    list_filter = [ProgressFilter, OWN_TOURNAMENTS]
    list_select_related = ["tournament", "accused", "match__player1", "match__player2"]

    @admin.display(description=_("status"))
    def progress(self, dispute: Dispute) -> str:
        return str(WAITS_FOR["nobody" if dispute.settled_at else "admin" if dispute.is_for_admins else "organiser"])

    @admin.display(description=_("Players"))
    def about(self, dispute: Dispute) -> str:
        return str(dispute.match or dispute.accused_name)

    def get_ordering(self, request: HttpRequest) -> Any:
        return [F("settled_at").desc(nulls_first=True)]

    def page(self, request: HttpRequest, row: Dispute) -> HttpResponse:
        def submit(**verdict: Any) -> HttpResponse:
            disputes.settle(row, player(request), **verdict)
            messages.success(request, _("Dispute settled"))
            return redirect("admin:tournaments_tournament_change", row.tournament_id)

        context: dict[str, Any] = {"dispute": row, "tournament": row.tournament}
        if match := row.match:
            context |= {"match": match, **file_of(match), **record_of(request, match)}
        if row.kind == Dispute.Kind.PRIZE:
            context["no_shows"] = no_shows_of(row.tournament).items()
        form = partial(DECISION_FORMS[row.kind], **({"match": match} if match else {}))
        return self.ask(request, "dispute", str(row), submit, form, **context)


@admin.register(BadgeApplication)
class BadgeApplicationAdmin(OwnAdmin):
    list_display = ["user", "status", "created_at"]
    when_empty = _("No application yet. Players apply from the tournaments page.")
    list_filter = ["status"]
    list_select_related = ["user"]
    ordering = ["-pk"]

    def own(self, rows: QuerySet[Any], user: User) -> QuerySet[Any]:
        return rows.filter(user=user)

    def page(self, request: HttpRequest, row: BadgeApplication) -> HttpResponse:
        def submit(badge: str, reply: str) -> HttpResponse:
            badges.answer(row, player(request), "" if badge == "none" else badge, reply)
            messages.success(request, _("Your answer was sent."))
            return redirect("admin:tournaments_badgeapplication_changelist")

        return self.ask(request, "application", str(row), submit, forms.AnswerForm, application=row)
