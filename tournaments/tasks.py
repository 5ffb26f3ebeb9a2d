"""Each job looks for what is due, then checks again under the tournament's lock, so two runs settle it once."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.celery import periodic
from tournaments import notices
from tournaments.entrants import check_in, waiting_list
from tournaments.lifecycle import cancelling, errands, organising, stuck_rooms
from tournaments.lifecycle.locking import changing
from tournaments.models import Dispute, Match, Status, Tournament
from tournaments.models.tournament import UNSTARTED_FOR
from tournaments.money import paying, payouts
from tournaments.scoring import player_reports, results
from tournaments.season import timekeeping

logger = logging.getLogger(__name__)

MINUTE = timedelta(minutes=1)
STALLED_AFTER = timedelta(days=7)


@periodic(MINUTE)
def tend_entries() -> None:
    """Announces check-in, and offers free places to those who wait."""
    _for_each(check_in.unannounced(), check_in.announce)
    _for_each(waiting_list.due(), waiting_list.move_on)


@periodic(MINUTE)
def register_payers() -> None:
    """Those whose top-up was credited by a process that died before it registered them."""
    _for_each(paying.credited(), paying.complete)
    paying.forget_old()


@periodic(MINUTE)
def auto_start_tournaments() -> None:
    ready = Tournament.objects.filter(status=Status.OPEN, auto_managed=True, start_date__lte=clock.now())
    _for_each(ready.exclude(full_since=None), _start_or_refund)


@periodic(MINUTE, aside=True)
def enter_room_results() -> None:
    """Those of a large tournament."""
    _for_each(results.played_but_not_entered(), results.enter_result_of)


@periodic(MINUTE, aside=True)
def finish_errands() -> None:
    """A large round's notices, and its rooms if a game's end began it or its process died."""
    _for_each(Tournament.objects.exclude(errands=[]), errands.run)


@periodic(MINUTE)
def check_full_tournaments() -> None:
    """Cancels and refunds what has not started after 48 hours."""
    limit = clock.now() - UNSTARTED_FOR
    lapsed = Tournament.objects.filter(status=Status.OPEN, start_date__lte=limit).exclude(full_since__gt=limit)
    _for_each(lapsed, _start_or_refund)


@periodic(MINUTE)
def settle_tournaments() -> None:
    """Rooms that can start again, lone reports, then prizes."""
    _for_each(stuck_rooms.cleared(), stuck_rooms.resume)
    _for_each(player_reports.ripe(), player_reports.let_stand)
    _for_each(payouts.due(), payouts.pay_out)


@periodic(MINUTE)
def keep_calendars() -> None:
    """Opens the rooms whose date is near, makes up for outages, and sends reminders."""
    _for_each(timekeeping.to_open(), timekeeping.open_room)
    _for_each(timekeeping.cut_short(), timekeeping.make_up_for_outage)
    _for_each(timekeeping.without_referee(), timekeeping.start_without_referee)
    _for_each(timekeeping.to_remind(), timekeeping.remind)


@periodic(timedelta(hours=1))
def check_sealed_packs() -> None:
    _for_each(timekeeping.sealed_soon(), timekeeping.check_pack)


@periodic(timedelta(hours=1))
def urge_seasons_to_start() -> None:
    _for_each(timekeeping.unstarted(), timekeeping.urge_to_start)


@periodic(timedelta(hours=1))
def report_stalled_tournaments() -> None:
    """Also those whose prizes wait on a dispute that nobody settles, and an organiser's own overdue matches."""
    overdue = Match.objects.to_play().filter(room=None, due_at__lte=clock.now())
    for match in overdue.of_organiser().select_related("tournament"):
        notices.ask_organizer(match)
    limit = clock.now() - STALLED_AFTER
    waiting = Q(status=Status.IN_PROGRESS) | Q(pk__in=Dispute.objects.open().values("tournament"))
    stalled = Tournament.objects.filter(waiting, last_result_at__lte=limit, start_date__lte=limit)
    for tournament in stalled.exclude(pk__in=timekeeping.on_course(STALLED_AFTER)):
        url = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
        for admin in User.objects.admins():
            notices.STALLED.send(admin.pk, tournament, key=tournament.last_result_at, url=url)


def _start_or_refund(pk: int) -> None:
    """Both jobs end here, so that after an outage a tournament that can start does, whichever runs first."""
    with changing(pk) as tournament:
        if tournament.status != Status.OPEN:
            return
        is_due = tournament.auto_managed and tournament.full_since and tournament.start_date <= clock.now()
        if is_due and check_in.lets_start_alone(tournament):
            organising.kick_off(tournament, None)
        elif tournament.lapses_at <= clock.now():
            cancelling.call_off(tournament, Tournament.Cancellation.UNSTARTED)


def _for_each(rows: QuerySet[Any], work: Callable[[int], None]) -> None:
    for pk in list(rows.values_list("pk", flat=True)):
        try:
            work(pk)
        except Exception:
            logger.exception("%s failed for %s %s; the next run tries again", work.__name__, rows.model.__name__, pk)
