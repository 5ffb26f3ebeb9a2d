"""Counting, taking and freeing places before the start. Callers hold the tournament's lock."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.teams.models import Team
from mindsoccer.teams.people import access as teams
from tournaments import notices
from tournaments.entrants import rosters
from tournaments.lifecycle.locking import changing, log
from tournaments.models import GameAccount, Registration, Status, Tournament, Verb
from tournaments.money import escrow
from tournaments.wording import when


@contextmanager
def changing_with_team(pk: int, team_id: int | None) -> Iterator[tuple[Tournament, Team | None]]:
    """The team is locked first, as it is when a change of its own reaches its entries."""
    with teams.changing(team_id) if team_id else nullcontext() as team, changing(pk) as tournament:
        yield tournament, team


def fee_of(tournament: Tournament) -> int:
    """What a place takes from a wallet."""
    return 0 if tournament.fees_outside else tournament.entry_fee


def taken(tournament: Tournament) -> int:
    """Those that are held count too."""
    return tournament.registrations.entered().count() + tournament.reservations.holding().count()


def why_closed(tournament: Tournament, taken: int) -> str:
    """Empty while registration is possible."""
    now = clock.now()
    if tournament.status != Status.OPEN or (tournament.registration_end and now > tournament.registration_end):
        return _("Registration for this tournament is closed.")
    if tournament.registration_start and now < tournament.registration_start:
        return _("Registration opens on %(date)s.") % {"date": when(tournament.registration_start)}
    if taken >= tournament.max_participants:
        return _("This tournament is full.")
    return ""


def why_closed_to(tournament: Tournament, visitor: object) -> str:
    """A place that is held can be taken up until the start, even once registration has closed."""
    is_held = isinstance(visitor, User) and tournament.reservations.holding().filter(user=visitor).exists()
    return "" if is_held else why_closed(tournament, taken(tournament))


def admit(tournament: Tournament, user: User, team: Team | None, account: GameAccount | None) -> Registration:
    """Takes the fee with the place. Whoever comes during check-in has checked in."""
    entry = tournament.registrations.create(
        user=user,
        team=team,
        game_account=account,
        fee=fee_of(tournament),
        checked_in_at=clock.now() if tournament.is_checking_in else None,
    )
    escrow.take_fee(entry)
    tournament.reservations.filter(user=user).delete()
    rosters.follow(entry)
    note_if_full(tournament)
    log(tournament, Verb.REGISTERED, user, amount=entry.fee, entry=entry.pk)
    notices.REGISTERED.send(user.pk, tournament, key=entry.pk)
    return entry


def note_if_full(tournament: Tournament) -> None:
    if tournament.registrations.entered().count() == tournament.max_participants:
        tournament.full_since = clock.now()


def vacate(tournament: Tournament, entry: Registration) -> None:
    entry.status, entry.seed, entry.claim_key = Registration.Status.WITHDRAWN, None, ""
    entry.save()
    escrow.refund(tournament, entry)
    tournament.full_since = None
    rosters.offer_to_other_teams(entry, rosters.clear(entry))
