"""Brings a request in line with what its provider says. Any number of readings may run, in any order."""

from datetime import datetime, timedelta

from django.db import transaction

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from wallet.models import Funding
from wallet.payments import notices, providers, valuation
from wallet.payments.funding import conclude
from wallet.payments.providers.base import Report, State
from wallet.signals import topped_up

Problem, Status = Funding.Problem, Funding.Status
# By then, no call about a payout can still be in flight.
OVERDUE_AFTER = timedelta(minutes=10)


def refresh(funding: Funding) -> Report:
    """Reads, then records. `funding` is brought up to date."""
    asked_at = clock.now()
    report = providers.GATEWAYS[funding.provider].read(funding)
    _record(funding, report, asked_at)
    return report


def lock(funding: Funding) -> None:
    """Its player first, as the deletion of an account does."""
    User.objects.lock(funding.user_id)
    funding.refresh_from_db(from_queryset=Funding.objects.select_for_update(no_key=True))


def flag(funding: Funding, problem: str) -> None:
    """Tells the administrators, unless this very problem was raised before. The caller holds the lock."""
    if funding.problem != problem:
        funding.problem, funding.checked_at = problem, None
        funding.save(update_fields=["problem", "checked_at"])
        notices.tell_admins(notices.FLAGGED, funding)


def unflag(funding: Funding, *problems: str) -> None:
    """For problems that have gone by themselves."""
    if funding.problem in problems and not funding.checked_at:
        funding.problem = ""
        funding.save(update_fields=["problem"])
        inbox.withdraw(notices.FLAGGED, str(funding.pk))


@transaction.atomic
def _record(funding: Funding, report: Report, asked_at: datetime) -> None:
    lock(funding)
    # A slow reading may arrive after a later one.
    if funding.read_at and asked_at < funding.read_at <= clock.now():
        return
    funding.remote_status, funding.read_at = report.status, asked_at
    funding.remote_price = report.moved
    funding.save(update_fields=["remote_status", "remote_price", "read_at"])
    differs = report.price != funding.price or report.currency not in ("", funding.currency)
    if funding.is_withdrawal:
        _record_payout(funding, report.state, differs)
    else:
        _record_payment(funding, report.state, differs)


def _record_payment(funding: Funding, state: State, differs: bool) -> None:
    is_credited = funding.status == Status.APPROVED
    is_late = clock.now() > funding.created_at + valuation.PAYABLE_FOR
    if state in (State.REFUNDED, State.PARTLY_REFUNDED):
        flag(funding, Problem.REFUNDED if state == State.REFUNDED else Problem.PARTLY_REFUNDED)
    elif state == State.DONE and differs:
        flag(funding, Problem.AMOUNT)
    elif state == State.DONE and not is_credited and not funding.problem:
        _credit(funding)
    elif state == State.FAILED and is_credited:
        flag(funding, Problem.UNDONE)
    # A payment that failed can be tried again on the same page, so it may still be credited later.
    if funding.status == Status.UNPAID and (state == State.FAILED or is_late or funding.problem):
        funding.status, funding.settled_at = Status.FAILED, clock.now()
        funding.save(update_fields=["status", "settled_at"])


def _credit(funding: Funding) -> None:
    if not User.objects.get(pk=funding.user_id).has_account:
        flag(funding, Problem.NO_WALLET)
        return
    conclude(funding, Status.APPROVED)
    transaction.on_commit(lambda: topped_up.send_robust(Funding, funding=funding))


def _record_payout(funding: Funding, state: State, differs: bool) -> None:
    if funding.status == Status.SENDING and state in (State.DONE, State.FAILED):
        unflag(funding, Problem.UNSENT, Problem.UNKNOWN)
        conclude(funding, Status.APPROVED if state == State.DONE else Status.FAILED)
    if state == State.DONE and funding.status != Status.APPROVED:
        flag(funding, Problem.SENT_ANYWAY)
    elif state == State.DONE and differs:
        flag(funding, Problem.AMOUNT)
    elif state == State.FAILED and funding.status == Status.APPROVED:
        flag(funding, Problem.UNDONE)
