"""When a provider is asked about a request: by the job, after a webhook, and while the player waits on its page."""

import logging
import time
from datetime import timedelta

from django.core.cache import cache

from mindsoccer import clock
from wallet.models import Funding
from wallet.payments import outcomes, payouts, providers
from wallet.payments.providers.base import ProviderError

logger = logging.getLogger(__name__)

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Up to each age, how long to wait between readings. No wait means at each run of the job.
UNSETTLED = [(HOUR, timedelta()), (DAY, timedelta(minutes=10)), (7 * DAY, HOUR), (30 * DAY, DAY)]
# A settled one may yet be refunded.
SETTLED = [(DAY, 6 * HOUR), (7 * DAY, DAY), (30 * DAY, 7 * DAY)]
# A long run would keep a new payout behind old requests.
SECONDS_A_RUN = 15
SECONDS_BETWEEN_LOOKS = 5
RETURNED = (Funding.Status.DECLINED, Funding.Status.CANCELLED, Funding.Status.FAILED)


def follow_due() -> None:
    if not (gateway := providers.gateway()):
        return
    stop_at = time.monotonic() + SECONDS_A_RUN
    due = Funding.objects.filter(provider=gateway.slug, check_at__lte=clock.now())
    # Its process died before the player was given a page to pay on.
    due.filter(status=Funding.Status.UNPAID, remote_id="", created_at__lt=clock.now() - outcomes.OVERDUE_AFTER).delete()
    waiting = sorted(due.values_list("status", "check_at", "pk"), key=lambda row: (row[0] not in Funding.OPEN, row[1]))
    for _status, _check_at, pk in waiting:
        if time.monotonic() > stop_at:
            return
        try:
            if funding := due.filter(pk=pk).first():
                follow(funding)
        except Exception:
            logger.exception("Request %s could not be followed; the next run tries again", pk)


def follow(funding: Funding) -> None:
    """One step forward, and the time of the next."""
    _plan(funding)
    try:
        if funding.status == Funding.Status.SENDING and not funding.sent_at:
            payouts.send(funding)
        elif funding.remote_id and funding.is_withdrawal and funding.status in RETURNED:
            payouts.drop_if_prepared(funding)
        elif funding.remote_id:
            outcomes.refresh(funding)
    except ProviderError as error:
        _note(funding, error)
    if funding.status == Funding.Status.SENDING:
        payouts.flag_if_overdue(funding)


def read_now(funding: Funding) -> bool:
    """Sends nothing. If the provider does not answer, it returns False and the job's next run tries again."""
    try:
        outcomes.refresh(funding)
    except ProviderError as error:
        _note(funding, error)
        Funding.objects.filter(pk=funding.pk).update(check_at=clock.now())
        return False
    return True


def look(funding: Funding) -> None:
    """For a page that reloads itself."""
    if funding.is_payable and cache.add(f"funding-look:{funding.pk}", True, SECONDS_BETWEEN_LOOKS):
        read_now(funding)


def _plan(funding: Funding) -> None:
    """Before the call, so that a request that always fails goes to the back of the line."""
    is_sending = funding.status == Funding.Status.SENDING
    age = clock.now() - ((funding.settled_at if funding.is_withdrawal else None) or funding.created_at)
    may_change = is_sending or (funding.is_payable and age < DAY) or funding.status == Funding.Status.UNPAID
    waits = UNSETTLED if may_change else SETTLED
    # Blocked money is never given up on.
    wait = next((wait for limit, wait in waits if age < limit), DAY if is_sending else None)
    Funding.objects.filter(pk=funding.pk).update(check_at=None if wait is None else clock.now() + wait)


def _note(funding: Funding, error: ProviderError) -> None:
    logger.warning("Request %s, at %s: %s", funding.pk, funding.provider, error)
    Funding.objects.filter(pk=funding.pk).update(last_error=str(error)[:200])
