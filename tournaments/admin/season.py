"""The organiser's pages for the calendar, the officials and messages to all entrants."""

from datetime import datetime
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.web.access import player
from tournaments.admin import season_forms as forms
from tournaments.admin.base import OwnAdmin
from tournaments.lifecycle.locking import require_status
from tournaments.models import Official, Tournament
from tournaments.pages.calendar import paged
from tournaments.people import access, announcements, officials
from tournaments.season import arranging, clashes, dismissing, layout, sealing
from tournaments.season.fixtures import Fixture, all_in, find_round, rounds_of

SEASON_STEPS = ("calendar", "round", "officials", "announce")
# A form may hold only so many fields. In a larger round, matches are edited one by one.
MOST_ROWS = 64


class SeasonSteps(OwnAdmin):
    def calendar(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        require_status(tournament, *sealing.UNFINISHED)
        actor = player(request)

        def submit(referees: list[str], **chosen: Any) -> HttpResponse:
            people = [officials.look_up(actor, typed, "referees") for typed in referees]
            layout.lay_out(tournament, actor, layout.Pattern(referees=list(dict.fromkeys(people)), **chosen))
            messages.success(request, _("The calendar is laid out."))
            return redirect(request.path)

        with timezone.override(tournament.organizer.zone):
            rounds = clashes.flag(tournament, rounds_of(tournament))
            dates = [round_.starts_at for round_ in rounds if round_.starts_at and not round_.has_begun]
            first: datetime | None = next((day for day in (*dates, tournament.start_date) if day > clock.now()), None)
            form = partial(forms.LayoutForm, initial={"first": first, "match_minutes": tournament.match_minutes})
            context = {
                "tournament": tournament,
                "page": paged(request, rounds),
                "is_laid_out": any(round_.starts_at for round_ in rounds),
                "flagged": sum(bool(each.flags) for each in rounds) + sum(bool(each.flags) for each in all_in(rounds)),
                "takes_packs": sealing.takes_packs(tournament),
            }
            return self.ask(request, "calendar", _("Calendar"), submit, form, **context)

    def round(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        """A whole round; or one fixture, named by `position` or by `match`."""
        require_status(tournament, *sealing.UNFINISHED)
        actor, rounds = player(request), clashes.flag(tournament, rounds_of(tournament))
        alone = _named_fixture(request, all_in(rounds))
        number = request.GET.get("round", "1")
        round_ = find_round(rounds, alone.round_number if alone else int(number[:6]) if number.isdecimal() else 0)
        rows = [alone] if alone else [each for each in round_.fixtures if not each.is_over]

        def submit(fixtures: dict[int, dict[str, Any]], **chosen: Any) -> HttpResponse:
            if alone and alone.match:
                edited = fixtures.get(alone.position, {})
                match = arranging.arrange_match(alone.match, actor, ask_captains=True, **edited)
                if match.awaits_consent and "starts_at" in edited:
                    messages.warning(request, _("This date is within 12 hours: both captains are asked to agree."))
            else:
                arranging.arrange_round(tournament, actor, round_.number, fixtures, **chosen)
            after = find_round(clashes.flag(tournament, rounds_of(tournament)), round_.number)
            looked_at = [each for each in after.fixtures if not alone or each.position == alone.position]
            if any(each.flags for each in looked_at) or (after.flags and not alone):
                messages.warning(request, _("Saved, with warnings: see below."))
                return redirect(request.get_full_path())
            messages.success(request, _("Calendar changed"))
            return redirect(f"{sealing.desk_of(tournament)}#round-{round_.number}")

        shown: dict[str, Any] = {
            "round_": None if alone else round_,
            "fixtures": rows if len(rows) <= MOST_ROWS else [],
        }
        form = partial(forms.RoundForm, tournament=tournament, actor=actor, **shown)
        title = f"{round_.name} · {alone}" if alone else round_.name
        with timezone.override(tournament.organizer.zone):
            return self.ask(request, "round", title, submit, form, tournament=tournament, round=round_, alone=alone)

    def officials(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        actor = player(request)
        if (removed := request.POST.get("remove", "")[:18]).isdecimal():
            official = get_object_or_404(tournament.officials, pk=removed)
            dismissing.dismiss(tournament, actor, official.user, Official.Role(official.role))
            messages.success(request, _("Official removed"))
            return redirect(request.path if access.manages(tournament, actor) else reverse("tournaments:mine"))

        def submit(person: str, role: Official.Role) -> HttpResponse:
            officials.appoint(tournament, actor, officials.look_up(actor, person, "person"), role)
            messages.success(request, _("Official named"))
            return redirect(request.path)

        context = {"tournament": tournament, "officials": tournament.officials.filter(has_left=False)}
        return self.ask(request, "officials", _("Co-organisers and referees"), submit, forms.OfficialForm, **context)

    def announce(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        def submit(text: str) -> HttpResponse:
            announcements.announce(tournament, player(request), text)
            messages.success(request, _("Message sent to all entrants"))
            return redirect(request.path)

        context = {"tournament": tournament, "sent": announcements.shown_to(tournament, request.user)}
        return self.ask(request, "announce", _("Write to all entrants"), submit, forms.AnnouncementForm, **context)


def _named_fixture(request: HttpRequest, fixtures: list[Fixture]) -> Fixture | None:
    query = request.GET
    if "match" not in query and "position" not in query:
        return None
    for each in fixtures:
        is_placed = (query.get("round"), query.get("position")) == (str(each.round_number), str(each.position))
        if is_placed or (each.match and query.get("match") == str(each.match.pk)):
            return each
    raise Http404
