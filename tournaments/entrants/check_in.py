"""Confirming that one will play, and the last list of entries that follows from it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from tournaments.entrants import notices, places, rosters, waiting_list
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import Registration, Reservation, Status, Tournament, Verb
from tournaments.models.tournament import LONGEST_CHECK_IN
from tournaments.money import escrow
from tournaments.people import access
from tournaments.wording import when

MOST_NAMED = 8


def check_in(stale: Tournament, user: User) -> None:
    """For an entry, by its player, captain or coach. On the waiting list, it agrees to pay for a place that is free."""
    with changing(stale.pk) as tournament:
        entries = tournament.registrations.entered().of(user)
        led = [entry for entry in entries if entry.user_id == user.pk or (entry.team and entry.team.is_run_by(user.pk))]
        waiting = tournament.reservations.in_line().filter(user=user).first()
        if not led and not waiting:
            if entries:
                raise Forbidden(_("Only the team's captain or coach can do this."))
            raise Refused(_("You are not registered for this tournament."), field="tournament")
        _require_open(tournament)
        for entry in led:
            _mark(entry)
        if waiting:
            _mark(waiting)
            waiting_list.lock_wallets(tournament)
            if waiting.is_holding:
                waiting_list.seat(waiting)
            waiting_list.offer_places(tournament)


def mark_present(stale: Registration, actor: User) -> None:
    """For an organiser at the door. Where there is a fee, this would let them keep that of someone who is away."""
    with changing(stale.tournament_id) as tournament:
        access.require_manager(tournament, actor)
        _require_open(tournament)
        if places.fee_of(tournament):
            raise Forbidden(_("Where there is an entry fee, entrants check in themselves."))
        for entry in tournament.registrations.entered().filter(pk=stale.pk):
            _mark(entry)


def unannounced() -> QuerySet[Tournament]:
    """Those whose check-in has opened, and whose entrants have not been told."""
    near = clock.now() + timedelta(minutes=LONGEST_CHECK_IN)
    found = Tournament.objects.filter(status=Status.OPEN, check_in_minutes__gt=0, start_date__lte=near)
    return found.filter(pk__in=[each.pk for each in found if _is_unannounced(each)])


def announce(pk: int) -> None:
    with changing(pk) as tournament:
        if _is_unannounced(tournament):
            log(tournament, Verb.CHECK_IN, None, start=_start_of(tournament))
            for each in (*tournament.registrations.entered(), *waiting_list.line_of(tournament)):
                if not each.has_checked_in:
                    notices.CHECK_IN.send(each.user_id, tournament, key=_start_of(tournament))


@dataclass(frozen=True)
class Forecast:
    """What a start would do just now."""

    absent: list[Registration]
    incoming: list[Reservation]
    count: int
    held: int
    shortfall: int
    obstacle: str


def forecast(tournament: Tournament) -> Forecast:
    entries = list(tournament.registrations.entered().select_related("user"))
    absent = [entry for entry in entries if tournament.check_in_minutes and not entry.has_checked_in]
    count = len(entries) - len(absent)
    ready = [each for each in _ready(tournament) if not waiting_list.obstacle(each)]
    incoming = ready[: tournament.max_participants - count]
    count += len(incoming)
    held = escrow.held(tournament) - sum(entry.fee for entry in absent) + len(incoming) * places.fee_of(tournament)
    shortfall = max(0, escrow.owed(tournament, count) - held)
    return Forecast(absent, incoming, count, held, shortfall, _too_soon(tournament, absent))


def close_entries(tournament: Tournament) -> None:
    """Just before the draw: the absent give way to those who wait, and rosters are copied for the last time."""
    if tournament.check_in_minutes:
        absent = [each for each in tournament.registrations.entered().select_related("user") if not each.has_checked_in]
        if obstacle := _too_soon(tournament, absent):
            raise Refused(obstacle, field="registrations")
        ready = _ready(tournament)
        if places.fee_of(tournament):
            escrow.lock_wallets(tournament, [*(each.payer_id for each in absent), *(each.user_id for each in ready)])
        for entry in absent:
            log(tournament, Verb.ABSENT, None, entry=entry.pk)
            for person in {entry.user_id, entry.payer_id}:
                notices.ABSENT.send(person, tournament, key=entry.pk)
            places.vacate(tournament, entry)
        free = tournament.max_participants - tournament.registrations.entered().count()
        for waiting in ready:
            if free and waiting_list.seat(waiting):
                free -= 1
    waiting_list.close(tournament)
    for entry in tournament.registrations.entered().exclude(team=None):
        rosters.follow(entry)


def lets_start_alone(tournament: Tournament) -> bool:
    """An automatic start takes nothing from the organiser, or entrants could stay away to make them pay the prizes."""
    if not tournament.check_in_minutes:
        return True
    ahead = forecast(tournament)
    if ahead.count >= 2 and not ahead.shortfall:
        return True
    for organiser in tournament.organiser_ids:
        notices.CANNOT_START.send(organiser, tournament, key=_start_of(tournament))
    return False


def _ready(tournament: Tournament) -> list[Reservation]:
    return [waiting for waiting in waiting_list.line_of(tournament) if waiting.has_checked_in]


def _too_soon(tournament: Tournament, absent: list[Registration]) -> str:
    if not absent or tournament.start_date <= clock.now():
        return ""
    names = ", ".join(map(str, absent[:MOST_NAMED])) + ("…" if len(absent) > MOST_NAMED else "")
    message = _("It cannot start before %(date)s, unless everyone has checked in. Still expected: %(names)s.")
    return message % {"date": when(tournament.start_date), "names": names}


def _require_open(tournament: Tournament) -> None:
    require_status(tournament, Status.OPEN)
    if tournament.check_in_opens is None:
        raise Refused(_("This tournament has no check-in."), field="tournament")
    if not tournament.is_checking_in:
        message = _("Check-in opens on %(date)s.") % {"date": when(tournament.check_in_opens)}
        raise Refused(message, field="tournament")


def _mark(row: Registration | Reservation) -> None:
    if not row.has_checked_in:
        row.checked_in_at = clock.now()
        row.save(update_fields=["checked_in_at"])


def _is_unannounced(tournament: Tournament) -> bool:
    told = tournament.deeds.filter(verb=Verb.CHECK_IN, data__start=_start_of(tournament))
    return tournament.is_checking_in and not told.exists()


def _start_of(tournament: Tournament) -> int:
    return int(tournament.start_date.timestamp())
