from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.questions.content import countries
from games.questions.models import Question, Report
from games.questions.play import feedback
from mindsoccer.days import site_today


class StatusFilter(admin.ChoicesFieldListFilter):
    """Like games, it does not count what has expired as published."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question] | None:
        if request.GET.get(self.lookup_kwarg) == Question.Status.PUBLISHED:
            queryset = queryset.exclude(expires_on__lt=site_today())
        return super().queryset(request, queryset)


class AttentionFilter(admin.SimpleListFilter):
    title = _("things to look at")
    parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("misrated", _("Difficulty far off")),
            ("reported", _("Reported by players")),
            ("expired", _("Expired")),
            ("unthemed", _("No theme")),
            ("unexplained", _("No explanation")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        conditions = {
            "misrated": feedback.misrated(),
            "reported": Q(pk__in=Report.objects.filter(status=Report.Status.OPEN).values("question")),
            "expired": Q(expires_on__lt=site_today()),
            "unthemed": Q(themes=None),
            "unexplained": Q(explanation=""),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


class CountryFilter(admin.SimpleListFilter):
    title = _("country")
    parameter_name = "country"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        codes = Question.objects.exclude(country="").values_list("country", flat=True).distinct()
        return sorted(((code, countries.name_of(code)) for code in codes), key=lambda country: country[1])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        return queryset.filter(country=self.value()) if self.value() else queryset
