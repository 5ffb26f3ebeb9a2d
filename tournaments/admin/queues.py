"""What waits for a decision."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.access import player
from tournaments import access, disputes, organisers
from tournaments.admin import forms
from tournaments.admin.base import OwnAdmin
from tournaments.admin.matches import OWN_TOURNAMENTS, transcript
from tournaments.models import BadgeApplication, Dispute
from tournaments.pages.match import file_of


@admin.register(Dispute)
class DisputeAdmin(OwnAdmin):
    list_display = ["kind", "tournament", "match", "needs_admin", "created_at", "settled_at"]
    list_filter = [("settled_at", admin.EmptyFieldListFilter), "needs_admin", OWN_TOURNAMENTS]
    list_select_related = ["tournament", "match__player1", "match__player2"]

    def get_ordering(self, request: HttpRequest) -> Any:
        return [F("settled_at").desc(nulls_first=True)]

    def page(self, request: HttpRequest, row: Dispute) -> HttpResponse:
        def submit(**verdict: Any) -> HttpResponse:
            disputes.settle(row, player(request), **verdict)
            messages.success(request, _("Dispute settled"))
            return redirect("admin:tournaments_tournament_change", row.tournament_id)

        context = {"dispute": row, "tournament": row.tournament, "may_settle": access.may_settle(row, player(request))}
        if match := row.match:
            context |= {"match": match, **file_of(match), **transcript(request, match)}
        form = partial(forms.MatchDecisionForm, match=match) if match else partial(forms.ConfirmationForm)
        return self.ask(request, "dispute", str(row), submit, form, **context)


@admin.register(BadgeApplication)
class BadgeApplicationAdmin(OwnAdmin):
    organizer_field = "user"
    list_display = ["user", "status", "created_at"]
    list_filter = ["status"]
    list_select_related = ["user"]
    ordering = ["-pk"]

    def page(self, request: HttpRequest, row: BadgeApplication) -> HttpResponse:
        def submit(badge: str, reply: str) -> HttpResponse:
            organisers.answer(row, player(request), "" if badge == "none" else badge, reply)
            return redirect("admin:tournaments_badgeapplication_changelist")

        return self.ask(request, "application", str(row), submit, forms.AnswerForm, application=row)
