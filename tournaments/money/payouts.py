"""From the last result to the last cent. Each step is a transaction of its own, which any later run can resume."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from mindsoccer import clock
from tournaments import notices
from tournaments.lifecycle import cancelling
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.lifecycle.locking import changing, set_status
from tournaments.models import Dispute, Status, Tournament, WalletLock
from tournaments.money import escrow, prize_checks


def open_window(tournament: Tournament) -> None:
    is_disputable = not tournament.is_hosted or prize_checks.absence_decided_a_prize(tournament)
    hours = settings.PAYOUT_DELAY_HOURS if is_disputable else 0
    tournament.payout_at = clock.now() + timedelta(hours=hours)
    pay_after_commit(tournament)


def pay_after_commit(tournament: Tournament) -> None:
    """Spares the wait for the job, which picks the payout up if this fails."""
    pk = tournament.pk
    transaction.on_commit(lambda: pay_out(pk), robust=True)


def due() -> QuerySet[Tournament]:
    disputed = Exists(Dispute.objects.open().filter(tournament=OuterRef("pk")))
    window_closed = Q(status=Status.COMPLETED, payout_at__lte=clock.now()) & ~Q(disputed)
    return Tournament.objects.filter(window_closed | Q(status=Status.PAYOUT_PENDING))


def pay_out(pk: int) -> None:
    is_due = due().filter(pk=pk).exists
    while is_due():
        with changing(pk) as tournament:
            if is_due():  # Another run may have got the lock first.
                _take_step(tournament)


def _take_step(tournament: Tournament) -> None:
    if tournament.status == Status.COMPLETED:
        _fix_prizes(tournament)
    elif tournament.fees_outside:
        for winner in tournament.registrations.filter(prize__gt=0):
            notices.PRIZE_OUTSIDE.send(winner.user_id, tournament)
        set_status(tournament, Status.PAYOUTS_COMPLETED)
    elif entry := tournament.registrations.filter(prize__gt=0, prize_paid=False).order_by("-prize").first():
        escrow.pay_prize(tournament, entry)
        notices.PRIZE.send(entry.user_id, tournament)
    else:
        escrow.release(tournament)
        set_status(tournament, Status.PAYOUTS_COMPLETED)


def _fix_prizes(tournament: Tournament) -> None:
    if prize_checks.hold_organisers_prize(tournament):
        return
    won = BracketState(tournament).prizes()
    if not won:
        cancelling.call_off(tournament, Tournament.Cancellation.UNPLAYED)
        return
    set_status(tournament, Status.PAYOUT_PENDING)
    WalletLock.objects.filter(tournament=tournament).update(status=WalletLock.Status.PROCESSING)
    for player, prize in won.items():
        if prize:
            tournament.registrations.entered().filter(user=player).update(prize=prize)
