"""Sets what a provider says that it moved against what the ledger holds for it."""

import time
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import Sum

from wallet import worth
from wallet.models import Direction, Entry, Funding
from wallet.payments.providers.base import Gateway, ProviderError, Report

SECONDS_TO_LIST = 20


@dataclass(frozen=True)
class Movement:
    """Money that came in is positive. `provider` and `ledger` are in `currency`."""

    date: datetime | None
    direction: str
    remote_id: str
    status: str
    currency: str
    provider: Decimal
    ledger: Decimal = Decimal(0)
    # None for a movement that the site did not ask for.
    funding: Funding | None = None

    @property
    def gap(self) -> Decimal:
        return self.provider - self.ledger


@dataclass(frozen=True)
class Total:
    currency: str
    direction: Direction
    provider: Decimal
    ledger: Decimal

    @property
    def gap(self) -> Decimal:
        return self.provider - self.ledger


def fetch(gateway: Gateway) -> list[Report]:
    reports, stop_at = [], time.monotonic() + SECONDS_TO_LIST
    for report in gateway.movements():
        if time.monotonic() > stop_at:
            raise ProviderError(f"The list takes more than {SECONDS_TO_LIST} s to read")
        reports.append(report)
    return reports


def compare(gateway: Gateway, start: datetime, end: datetime, listed: list[Report] | None = None) -> list[Movement]:
    """Newest first. The provider's side is its own list if that is given, and else each request's last reading."""
    ours = Funding.objects.filter(provider=gateway.slug).exclude(remote_id="")
    entries = Entry.objects.filter(account__key=gateway.account().key, transfer__posted_at__gte=start)
    posted = dict(entries.values_list("transfer__link").annotate(cents=Sum("amount")))
    theirs = {(report.direction, report.remote_id): report for report in listed or []}
    movements = []
    for funding in ours.filter(created_at__gte=start, created_at__lt=end).select_related("user"):
        status, moved = funding.remote_status, funding.remote_price
        if listed is not None:
            report = theirs.get((funding.direction, funding.remote_id))
            status, moved = (report.status, report.moved) if report else ("", Decimal(0))
        # At the request's own rate, which a later change of value does not touch.
        ledger = Decimal(-posted.get(funding.get_absolute_url(), 0)) * funding.price / funding.amount
        about = (funding.created_at, funding.direction, funding.remote_id, status, funding.currency)
        movements.append(Movement(*about, _signed(funding.direction, moved), ledger, funding))
    value = worth.value()
    for key in theirs.keys() - set(ours.values_list("direction", "remote_id")):
        report = theirs[key]
        if report.created_at is None or start.timestamp() <= report.created_at.timestamp() < end.timestamp():
            currency = report.currency or (value.currency if value else "")
            moved = _signed(report.direction, report.moved)
            movements.append(Movement(report.created_at, *key, report.status, currency, moved))
    moving = [each for each in movements if each.provider or each.ledger]
    return sorted(moving, key=lambda each: (each.date or start).timestamp(), reverse=True)


def totals(movements: list[Movement]) -> list[Total]:
    kinds = sorted({(each.currency, each.direction) for each in movements})
    found = []
    for currency, direction in kinds:
        alike = [each for each in movements if (each.currency, each.direction) == (currency, direction)]
        sums = sum((each.provider for each in alike), Decimal(0)), sum((each.ledger for each in alike), Decimal(0))
        found.append(Total(currency, Direction(direction), *sums))
    return found


def _signed(direction: str, price: Decimal) -> Decimal:
    return -price if direction == Direction.WITHDRAWAL else price
