from copy import copy
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, re_path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer import clock
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import page_context
from mindsoccer.errors import Refused
from mindsoccer.web.spreadsheets import workbook_response, write_rows
from tournaments import wording
from tournaments.admin import draw, entrants, export, fees, forms, presets
from tournaments.admin.season import SEASON_STEPS, SeasonSteps
from tournaments.admin.terms_form import TermsForm
from tournaments.entrants import check_in, rosters
from tournaments.lifecycle import organising, terms
from tournaments.lifecycle.locking import require_status, sources_of
from tournaments.models import Status, Tournament, Verb
from tournaments.money import escrow
from tournaments.pages.detail import link_to
from tournaments.people import access, badges, officials
from tournaments.scoring import disputes
from tournaments.season.readiness import readiness_of
from tournaments.season.refitting import Refit
from wallet import ledger
from wallet.amounts import format_amount

STEPS = ("edit", "publish", "seed", "draw", "start", "cancel", "disqualify", "export", "fees", *entrants.STEPS)
LATEST_DEEDS = 8


@admin.register(Tournament)
class TournamentAdmin(entrants.EntrantPages, SeasonSteps):
    tournament_field = "pk"
    list_display = ["name", "status", "entries", "game_type", "fee", "start_date"]
    when_empty = _("No tournament yet. Add one: it stays a free draft until you open registration.")
    list_filter = ["status", "game_type"]
    list_select_related = ["organizer"]
    search_fields = ["name"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return access.counted(super().get_queryset(request))

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = [column for column in self.list_display if settings.MONEY or column != "fee"]
        return [*columns, "organizer"] if player(request).is_admin else columns

    def has_add_permission(self, request: HttpRequest) -> bool:
        return badges.is_organiser(request.user)

    @admin.display(description=_("Players"))
    def entries(self, tournament: Any) -> str:
        return f"{tournament.registrations_count}/{tournament.max_participants}"

    @admin.display(description=_("Entry"), ordering="entry_fee")
    def fee(self, tournament: Tournament) -> str:
        return format_amount(tournament.entry_fee)

    def get_urls(self) -> list[URLPattern]:
        route = rf"^(?P<object_id>[0-9]+)/(?P<step>{'|'.join((*STEPS, *SEASON_STEPS))})/$"
        return [re_path(route, self.admin_site.admin_view(self.step), name="tournaments_step"), *super().get_urls()]

    def step(self, request: HttpRequest, object_id: str, step: str) -> HttpResponse:
        tournament = self.find(request, object_id)
        try:
            response: HttpResponse = getattr(self, step)(request, tournament)
        except Refused as refusal:  # The tournament has moved past this step, so its page is no place to go back to.
            return _back(request, tournament, refusal.message, messages.ERROR)
        return response

    def page(self, request: HttpRequest, row: Tournament) -> HttpResponse:
        to_play = row.matches.to_play().select_related("player1", "player2", "room").defer("room__state")
        to_play = to_play.exclude(starts_at__gt=clock.now() + timedelta(days=7))
        context = {
            "tournament": row,
            "link": link_to(request, row),
            "may_duplicate": self.has_add_permission(request),
            "held": escrow.held(row),
            "released": row.deeds.filter(verb=Verb.RELEASED).values_list("data__amount", flat=True).first(),
            "pool": row.pool_for(row.registrations.entered().count()) if row.actual_start_date else row.prize_pool,
            "entries": row.registrations.entered().select_related("user", "game_account").order_by("seed", "pk"),
            "rosters_waiting": rosters.count_waiting(row),
            "to_play": to_play.prefetch_related("reports"),
            "disputes": row.disputes.open().select_related("accused", "match__player1", "match__player2"),
            "deeds": row.deeds.select_related("actor", "player", "match__player1", "match__player2")[:LATEST_DEEDS],
        }
        return render(request, "tournaments/admin/desk.html", page_context(self, request, row.name) | context)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Makes a draft, which costs nothing. The next page shows the money."""
        if not self.has_add_permission(request):
            raise PermissionDenied

        @transaction.atomic
        def submit(agreed: None, **chosen: Any) -> HttpResponse:
            draft = organising.create(player(request), draft=True, **chosen)
            if source:
                officials.carry_over(source, draft)
            return redirect("admin:tournaments_step", draft.pk, "publish")

        source = self.find(request, request.GET["copy"]) if "copy" in request.GET else None
        preset = presets.PRESETS.get(request.GET.get("template", ""))
        start = presets.next_edition(source) if source else Tournament(**preset.terms if preset else {})
        form = partial(TermsForm, tournament=start)
        return self.ask(request, "terms", _("New tournament"), submit, form, source=source, presets=presets.PRESETS)

    def edit(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        cost: dict[str, int] = {}
        form = TermsForm(*([request.POST] if request.method == "POST" else []), tournament=tournament)

        def submit(agreed: int | None, **chosen: Any) -> HttpResponse:
            organising.require_editor(tournament, player(request), chosen)
            organising.amend(trial := copy(tournament), chosen)
            cost["due"] = escrow.quote(trial).due if tournament.status == Status.OPEN else 0
            if cost["due"] > (agreed or 0):
                message = _("These prizes take %(amount)s more from the organiser's wallet. Save again to agree.")
                raise Refused(message % {"amount": format_amount(cost["due"])})
            organising.edit(tournament, player(request), **chosen)
            if form.too_late:
                return _back(request, tournament, _too_late(tournament, form.too_late), messages.WARNING)
            return _back(request, tournament, _("Tournament edited"))

        title = _("Edit the tournament")
        return self.ask(request, "terms", title, submit, lambda *sent: form, tournament=tournament, cost=cost)

    def publish(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        require_status(tournament, Status.DRAFT)
        if escrow.quote(tournament).due:
            access.require_purse(tournament, player(request))

        def submit(agreed: int | None) -> HttpResponse:
            organising.publish(tournament, player(request), agreed_price=agreed)
            return _back(request, tournament, _("Registration is open."))

        money: dict[str, Any] = {
            "quote": escrow.quote(tournament),
            "balance": ledger.balances(tournament.organizer_id).available,
        }
        title = _("Open registration")
        return self.ask(request, "publish", title, submit, forms.StartForm, tournament=tournament, **money)

    def seed(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        require_status(tournament, Status.OPEN)

        def submit(seen_version: int | None, **typed: int | None) -> HttpResponse:
            seeds = {int(user): seed for user, seed in typed.items() if seed}
            organising.set_seeds(tournament, player(request), seeds, seen_version=seen_version)
            return _back(request, tournament, _("Seeds set"))

        entries = tournament.registrations.entered().select_related("user")
        form = partial(forms.SeedsForm, entries=entries, version=tournament.version)
        return self.ask(request, "seed", _("Set the seeds"), submit, form, tournament=tournament)

    def draw(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        return draw.page(self, request, tournament)

    def start(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        require_status(tournament, Status.OPEN)

        def submit(agreed: int | None, by_stage: bool, seen_entries: int | None) -> HttpResponse:
            seen = ahead.count if seen_entries is None else seen_entries
            if seen != ahead.count and (money["refit"] or Refit.of(tournament, seen)):
                raise Refused(_("The entries have changed, and so has the calendar. Check it, then start again."))
            organising.start(tournament, player(request), agreed_cover=agreed or 0, by_stage=by_stage)
            return _back(request, tournament, _("The tournament has started."))

        ahead = check_in.forecast(tournament)
        money: dict[str, Any] = {"pool": tournament.pool_for(ahead.count), **vars(ahead)}
        if ahead.shortfall:
            access.require_purse(tournament, player(request))
        money["balance"] = ledger.balances(tournament.organizer_id).available
        money["layout"] = tournament.group_layout(ahead.count)
        money["outlook"] = readiness_of(tournament)
        money["refit"] = Refit.of(tournament, ahead.count)
        title = _("Start the tournament")
        return self.ask(request, "start", title, submit, forms.KickOffForm, tournament=tournament, **money)

    def cancel(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        organising.require_canceller(tournament, player(request))
        require_status(tournament, *sources_of(Status.CANCELLED))

        def submit() -> HttpResponse:
            organising.cancel(tournament, player(request))
            return _back(request, tournament, _("The tournament was cancelled."))

        fees = escrow.held(tournament) - tournament.cover
        return self.ask(
            request, "cancel", _("Cancel the tournament"), submit, tournament=tournament, fees=fees, is_final=True
        )

    def disqualify(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        if request.method != "POST":  # A form that was sent keeps its reason, and shows the service's refusal.
            require_status(tournament, Status.IN_PROGRESS, Status.COMPLETED)

        def submit(user_id: int, reason: str) -> HttpResponse:
            done = disputes.disqualify(tournament, player(request), user_id, reason).settled_at
            return _back(request, tournament, _("Player disqualified") if done else _("An administrator will confirm."))

        form = partial(forms.DisqualificationForm, entries=tournament.registrations.eligible().select_related("user"))
        title = _("Disqualify a team") if tournament.is_for_teams else _("Disqualify a player")
        return self.ask(request, "disqualify", title, submit, form, tournament=tournament, is_final=True)

    def fees(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        return fees.page(self, request, tournament)

    def export(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        if request.GET.get("format") == "xlsx":
            return workbook_response(f"tournament-{tournament.pk}.xlsx", export.workbook(tournament))
        sheet = request.GET.get("sheet", "players")
        if sheet not in export.SHEETS:
            raise Http404
        disposition = content_disposition_header(True, f"tournament-{tournament.pk}-{sheet}.csv")
        response = HttpResponse(content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
        write_rows(response, export.SHEETS[sheet](tournament))
        return response


def _too_late(tournament: Tournament, frozen: list[str]) -> str:
    if tournament.status == Status.OPEN:
        message = _(
            "A player registered while you were editing, so these could not change: %(terms)s. The rest is saved."
        )
    else:
        message = _(
            "The tournament started while you were editing, so these could not change: %(terms)s. The rest is saved."
        )
    kept = (f"{terms.label_of(term)} ({wording.term_words(tournament, term)})" for term in frozen)
    return message % {"terms": ", ".join(kept)}


def _back(
    request: HttpRequest, tournament: Tournament, news: StrOrPromise, level: int = messages.SUCCESS
) -> HttpResponse:
    messages.add_message(request, level, news)
    return redirect("admin:tournaments_tournament_change", tournament.pk)
