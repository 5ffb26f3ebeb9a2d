"""The waiting list, which takes no fee. Callers hold the tournament's lock."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from tournaments.entrants import eligibility, notices, places
from tournaments.lifecycle.locking import changing
from tournaments.models import Reservation, Status, Tournament
from tournaments.money import escrow
from tournaments.people import access
from wallet import ledger

OFFERED_FOR = timedelta(hours=2)
LONGEST = 256


def line_of(tournament: Tournament) -> list[Reservation]:
    return list(tournament.reservations.in_line().select_related("user", "team"))


def is_open(tournament: Tournament) -> bool:
    """Whether one can join it: only a lack of places stands in the way of registering."""
    is_full = tournament.waiting_list and places.taken(tournament) >= tournament.max_participants
    return is_full and not places.why_closed(tournament, 0)


def obstacle(waiting: Reservation) -> Refused | None:
    """Why this turn would be skipped."""
    tournament, user = waiting.tournament, waiting.user
    try:
        eligibility.require_fit(tournament, user, waiting.team)
        # Otherwise they choose an account when they take the place.
        if waiting.has_checked_in:
            eligibility.game_account(tournament, user, waiting.game_account_id)
        if (fee := places.fee_of(tournament)) and (wallet := ledger.account_of(user)).balance < fee:
            return ledger.InsufficientFunds(wallet, fee)
    except Refused as refusal:
        return refusal
    return None


def offer_places(tournament: Tournament, *, asking: User | None = None) -> None:
    """Ends the holds that have run out, and gives each free place to the first in line who can take it.

    Someone who is skipped keeps their turn for the next place. Someone who has checked in takes theirs at once,
    unless they are the one who is `asking` for it now, on terms of their own.
    """
    if tournament.status != Status.OPEN or not tournament.reservations.exists():
        return
    for lapsed in tournament.reservations.filter(held_until__lte=clock.now()):
        if lapsed.is_in_line:
            notices.OFFER_LAPSED.send(lapsed.user_id, tournament, key=lapsed.pk)
        lapsed.delete()
    if not tournament.waiting_list:
        _dismiss(tournament, tournament.reservations.filter(held_until=None))
    line = [waiting for waiting in line_of(tournament) if not waiting.held_until]
    free = tournament.max_participants - places.taken(tournament) if line else 0
    for waiting in line:
        give = seat if waiting.has_checked_in and waiting.user != asking else _offer
        if free > 0 and give(waiting):
            free -= 1


def seat(waiting: Reservation) -> bool:
    """Gives the place and takes the fee, unless they have to be skipped."""
    refusal = obstacle(waiting)
    if refusal is None:
        try:
            with transaction.atomic():
                places.admit(waiting.tournament, waiting.user, waiting.team, waiting.game_account)
        except ledger.InsufficientFunds as spent_meanwhile:
            refusal = spent_meanwhile
        else:
            return True
    _skip(waiting, refusal)
    return False


def lock_wallets(tournament: Tournament, *others: User | int) -> None:
    """Comes first in a change that may both move the money of `others` and seat someone who waits."""
    ready = tournament.reservations.exclude(checked_in_at=None).values_list("user", flat=True)
    if places.fee_of(tournament) and (people := list(ready)):
        escrow.lock_wallets(tournament, [*people, *others])


def close(tournament: Tournament) -> None:
    """At the start, or when the tournament is called off."""
    _dismiss(tournament, tournament.reservations.all())


def due() -> QuerySet[Tournament]:
    """Those with a hold that has run out, or with someone who waits while a place is free."""
    waited_for = Tournament.objects.filter(status=Status.OPEN, pk__in=Reservation.objects.values("tournament"))
    holds = Reservation.objects.holding().filter(tournament=OuterRef("pk")).order_by().values("tournament")
    held = Coalesce(Subquery(holds.annotate(count=Count("pk")).values("count")), 0)
    return access.counted(waited_for).filter(Q(registrations_count__lt=F("max_participants") - held))


def move_on(pk: int) -> None:
    with changing(pk) as tournament:
        lock_wallets(tournament)
        offer_places(tournament)


def _offer(waiting: Reservation) -> bool:
    if refusal := obstacle(waiting):
        _skip(waiting, refusal)
        return False
    waiting.held_until = clock.now() + OFFERED_FOR
    waiting.save(update_fields=["held_until"])
    notices.OFFERED.send(waiting.user_id, waiting.tournament, key=waiting.pk, reservation=waiting.pk)
    return True


def _skip(waiting: Reservation, refusal: Refused) -> None:
    notice = notices.CANNOT_PAY if isinstance(refusal, ledger.InsufficientFunds) else notices.CANNOT_ENTER
    notice.send(waiting.user_id, waiting.tournament, key=waiting.pk)


def _dismiss(tournament: Tournament, reservations: QuerySet[Reservation]) -> None:
    for waiting in reservations.filter(is_in_line=True):
        notices.NO_PLACE.send(waiting.user_id, tournament, key=waiting.pk)
    reservations.delete()
