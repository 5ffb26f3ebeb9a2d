"""Joining a tournament, and leaving it. The steps behind these are in `tournaments.entrants`."""

from datetime import datetime

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.teams.models import Team
from tournaments.entrants import eligibility, notices, places, waiting_list
from tournaments.entrants.places import why_closed
from tournaments.lifecycle import advancing
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import Registration, Reservation, Status, Tournament, Verb
from tournaments.people import access
from tournaments.scoring import results

REGISTRATIONS = Limit("tournament-entry", 120, 600)


class NoPlace(Refused):
    pass


def register(
    stale: Tournament,
    user: User,
    game_account_id: int | None = None,
    *,
    team_id: int | None = None,
    agreed_fee: int | None = None,
) -> Registration:
    """Uses up the place that is held for them, if there is one."""
    _require_applicant(user)
    with places.changing_with_team(stale.pk, team_id) as (tournament, team):
        team = _require_place(tournament, user, team)
        # The terms are open to change until the first registration, even while this player is reading them.
        if agreed_fee not in (None, places.fee_of(tournament)):
            raise Refused(_("The entry fee has just changed. Go back to the tournament, and check it."))
        return places.admit(tournament, user, team, eligibility.game_account(tournament, user, game_account_id))


def register_or_wait(
    stale: Tournament, user: User, game_account_id: int | None = None, *, team_id: int | None = None
) -> Registration | Reservation:
    try:
        return register(stale, user, game_account_id, team_id=team_id)
    except NoPlace:
        if not stale.waiting_list:
            raise
    return join_waiting_list(stale, user, game_account_id, team_id=team_id)


def hold(stale: Tournament, user: User, until: datetime, *, team_id: int | None = None) -> Reservation:
    """Keeps a place for someone who could register now. It takes no fee, and never shortens an earlier hold."""
    _require_applicant(user)
    with places.changing_with_team(stale.pk, team_id) as (tournament, team):
        team = _require_place(tournament, user, team)
        reservation = tournament.reservations.get_or_create(user=user)[0]
        reservation.team, reservation.held_until = team, max(until, reservation.held_until or until)
        reservation.save()
    return reservation


def release(stale: Tournament, user: User) -> None:
    """Ends a `hold`. An offer from the waiting list runs on."""
    with changing(stale.pk) as tournament:
        tournament.reservations.filter(user=user, is_in_line=False).delete()
        waiting_list.lock_wallets(tournament)
        waiting_list.offer_places(tournament)


def join_waiting_list(
    stale: Tournament, user: User, game_account_id: int | None = None, *, team_id: int | None = None
) -> Reservation:
    """Joining again keeps one's turn. If a place has come free meanwhile, it is offered at once."""
    _require_applicant(user)
    with places.changing_with_team(stale.pk, team_id) as (tournament, team):
        _require_outside(tournament, user)
        if not tournament.waiting_list:
            raise Refused(_("This tournament has no waiting list."), field="tournament")
        if closed := why_closed(tournament, 0):
            raise Refused(closed, field="tournament")
        eligibility.require_fit(tournament, user, team)
        if tournament.reservations.in_line().exclude(user=user).count() >= waiting_list.LONGEST:
            raise Refused(_("This tournament and its waiting list are full."), field="tournament")
        chosen = {"team": team, "game_account": eligibility.game_account(tournament, user, game_account_id)}
        waiting_list.lock_wallets(tournament)
        waiting_list.offer_places(tournament, asking=user)
        waiting = tournament.reservations.update_or_create(user=user, defaults={"is_in_line": True, **chosen})[0]
        waiting_list.offer_places(tournament, asking=user)
        if tournament.is_checking_in:
            tournament.reservations.filter(user=user, held_until=None).update(checked_in_at=clock.now())
        waiting.refresh_from_db()
    return waiting


def withdraw(stale: Tournament, user: User, *, only_if_refunded: bool = False) -> None:
    """Refunded before the start. After it, a forfeit of every match to come. It also leaves the waiting list."""
    with changing(stale.pk) as tournament:
        standing = tournament.registrations.filter(status=Registration.Status.REGISTERED)
        entry = standing.filter(user=user).first()
        if entry is None:
            if not tournament.reservations.filter(user=user).delete()[0]:
                if standing.of(user).exists():
                    raise Forbidden(_("Only your captain can do this for the team."))
                raise Refused(_("You are not registered for this tournament."), field="tournament")
            waiting_list.lock_wallets(tournament)
            waiting_list.offer_places(tournament)
            return
        results.enter_before_leaving(tournament, user.pk)
        require_status(tournament, Status.OPEN, Status.IN_PROGRESS)
        if only_if_refunded and tournament.status != Status.OPEN:
            raise Refused(_("The tournament has just started: withdrawing now would be a forfeit, with no refund."))
        log(tournament, Verb.WITHDREW, user, entry=entry.pk)
        if tournament.status == Status.IN_PROGRESS:
            for person in standing.filter(pk=entry.pk).people() - {user.pk}:
                notices.OFF_ROSTER.send(person, tournament, key=tournament.version)
            depart(tournament, entry, Registration.Status.WITHDRAWN)
            return
        waiting_list.lock_wallets(tournament, entry.payer_id)
        places.vacate(tournament, entry)
        waiting_list.offer_places(tournament)


def depart(tournament: Tournament, entry: Registration, status: Registration.Status) -> None:
    entry.status = status
    entry.departure = entry.departure or tournament.registrations.exclude(departure=None).count() + 1
    entry.save()
    advancing.advance(tournament)


def _require_applicant(user: User) -> None:
    access.require_account(user)
    REGISTRATIONS.spend(user.pk)


def _require_outside(tournament: Tournament, user: User) -> None:
    if own := tournament.registrations.entered().filter(user=user).first():
        if own.team:
            message = _("You have already entered %(team)s. A second team needs another captain.") % {"team": own}
        else:
            message = _("You are already registered for this tournament.")
        raise Refused(message, field="tournament")


def _require_place(tournament: Tournament, user: User, team: Team | None) -> Team | None:
    """Returns the team that enters: by default, the one for which the place is held."""
    # Whoever waits comes before a newcomer, even if the job has not yet seen that a hold ran out.
    waiting_list.lock_wallets(tournament, user)
    waiting_list.offer_places(tournament, asking=user)
    _require_outside(tournament, user)
    if closed := places.why_closed_to(tournament, user):
        raise NoPlace(closed, field="tournament")
    if team is None and tournament.is_for_teams and (own := tournament.reservations.filter(user=user).first()):
        team = own.team
    eligibility.require_fit(tournament, user, team)
    return team
