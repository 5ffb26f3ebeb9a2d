"""Sending an approved withdrawal, at most once.

Preparing a payout moves nothing, so it is repeated until its id is stored. Sending it moves money, so `sent_at` is
first put on the disk, by one process alone. From then on the payout is only ever read: whatever crash or silence
follows, the money stays blocked until the provider or an administrator says what became of it.
"""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from wallet.books import durability
from wallet.models import Funding
from wallet.payments import approvals, notices, outcomes, problems, providers
from wallet.payments.funding import conclude, log_decision
from wallet.payments.providers.base import NotReceived, ProviderError, Rejected, State

Status = Funding.Status


def send(funding: Funding) -> None:
    """Takes a withdrawal as far as it can go. Safe to run again, or twice at once."""
    gateway = providers.GATEWAYS[funding.provider]
    sending = Funding.objects.filter(pk=funding.pk, status=Status.SENDING)
    if not funding.remote_id:
        try:
            remote_id = gateway.prepare_payout(funding)
        except Rejected:
            _give_back(funding)
            raise
        if not sending.filter(remote_id="").update(remote_id=remote_id):
            return
        funding.remote_id = remote_id
    # It may have been sent from the provider's own pages, or before the backup that this site was restored from.
    if outcomes.refresh(funding).state != State.WAITING or not _clear_to_send(funding):
        return
    try:
        gateway.send_payout(funding)
    except NotReceived:
        sending.update(sent_at=None)
        raise
    except Rejected:
        if outcomes.refresh(funding).state == State.WAITING:
            with suppress(ProviderError):
                gateway.drop_payout(funding)
            # It may have refused to delete a payout that it has started after all.
            if outcomes.refresh(funding).state in (State.WAITING, State.MISSING):
                _give_back(funding)
        raise
    outcomes.refresh(funding)


@transaction.atomic
def _clear_to_send(funding: Funding) -> bool:
    """True for one process alone. A payout whose approval no longer holds goes back to the administrators."""
    outcomes.lock(funding)
    if funding.status != Status.SENDING or funding.sent_at:
        return False
    durability.flush_on_commit()
    sending = Funding.objects.filter(pk=funding.pk)
    if approvals.has_lapsed(funding):
        sending.update(status=Status.PENDING, settled_by=None, settled_at=None, reply="", check_at=None)
        outcomes.unflag(funding, Funding.Problem.UNSENT)
        log_decision(funding, None, Status.SENDING, Status.PENDING)
        notices.tell_admins(notices.ASKED, funding)
        return False
    sending.update(sent_at=clock.now())
    return True


def drop_if_prepared(funding: Funding) -> None:
    """Once its money is back in the wallet, a payout must not stay where anyone could still start it."""
    if outcomes.refresh(funding).state == State.WAITING:
        providers.GATEWAYS[funding.provider].drop_payout(funding)
        outcomes.refresh(funding)


@transaction.atomic
def flag_if_overdue(funding: Funding) -> None:
    outcomes.lock(funding)
    since = funding.sent_at or funding.settled_at
    if funding.status == Status.SENDING and since and clock.now() >= since + outcomes.OVERDUE_AFTER:
        outcomes.flag(funding, Funding.Problem.UNKNOWN if funding.sent_at else Funding.Problem.UNSENT)


def settle_by_hand(funding: Funding, admin: User, *, paid: bool, note: str) -> None:
    """Ends a payout that is stuck. The provider is asked first, and its word outranks the administrator's."""
    note = problems.check_request(admin, note)
    funding.refresh_from_db()
    seen = (Status.SENDING, funding.remote_id, funding.sent_at)
    if funding.sent_at and clock.now() < funding.sent_at + outcomes.OVERDUE_AFTER:
        raise Refused(_("This payout has only just been sent. Give it 10 minutes."))
    if paid and not funding.remote_id:
        raise Refused(_("This payout never reached the provider, so it was not paid. Return it to the wallet."))
    if funding.status == Status.SENDING and funding.remote_id and providers.is_set():
        _rule_out_sending(funding, paid=paid)
    with transaction.atomic():
        outcomes.lock(funding)
        if (funding.status, funding.remote_id, funding.sent_at) != seen:
            raise Refused(_("This withdrawal has just changed, and your decision was not needed. Read its status."))
        conclude(funding, Status.APPROVED if paid else Status.FAILED)
        problems.mark_checked(funding, admin, note)
        log_decision(funding, admin, Status.SENDING, funding.status)


def _rule_out_sending(funding: Funding, *, paid: bool) -> None:
    try:
        state = outcomes.refresh(funding).state
        if state == State.WAITING:
            providers.GATEWAYS[funding.provider].drop_payout(funding)
    except ProviderError as error:
        if funding.sent_at:
            message = _("The provider cannot confirm this just now (%(error)s). The money stays blocked: try later.")
            raise Refused(message % {"error": error}) from None
        return
    if state == State.UNDER_WAY and not paid:
        raise Refused(_("The provider is still sending this payout. Ask its support to end it first."))


@transaction.atomic
def _give_back(funding: Funding) -> None:
    refused = funding.remote_id
    outcomes.lock(funding)
    # Another process may have had its own payout accepted meanwhile.
    if funding.status == Status.SENDING and funding.remote_id == refused:
        conclude(funding, Status.FAILED)
        outcomes.flag(funding, Funding.Problem.REJECTED)
