"""A player's entries in plain words, for the page, the API and the downloads."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.web.spreadsheets import write_rows
from wallet import causes
from wallet.amounts import Currency, format_bare, to_decimal
from wallet.models import Account, Entry


@dataclass(frozen=True)
class StatementLine:
    transfer_id: int
    date: datetime
    kind: str
    description: str
    link: str
    currency: str
    blocked: bool
    amount: int
    # What was available afterwards. None for a line of the blocked balance.
    balance: int | None

    @property
    def change(self) -> str:
        return ("+" if self.amount > 0 else "") + format_bare(self.amount, self.currency)

    def as_data(self) -> dict[str, Any]:
        balance = None if self.balance is None else str(to_decimal(self.balance, self.currency))
        return {**vars(self), "amount": str(to_decimal(self.amount, self.currency)), "balance": balance}


def entries_of(user: User, currency: str = "") -> QuerySet[Entry]:
    entries = Entry.objects.filter(account__owner=user).select_related("transfer", "account").order_by("-pk")
    if not settings.MONEY:
        entries = entries.exclude(account__currency=Currency.MLM)
    return entries.filter(account__currency=currency) if currency else entries


def lines(entries: Iterable[Entry]) -> list[StatementLine]:
    entries = list(entries)
    words = causes.describe(entry.transfer for entry in entries)
    return [_line(entry, words[entry.transfer_id]) for entry in entries]


def write_csv(file: Any, statement: Iterable[StatementLine], origin: str) -> None:
    date = _("Date (%(zone)s)") % {"zone": timezone.get_current_timezone_name()}
    head = [date, _("Operation"), _("Amount"), _("Currency"), _("Balance concerned"), _("Available afterwards")]
    rows = [
        [
            f"{timezone.localtime(line.date):%Y-%m-%d %H:%M:%S}",
            line.description,
            to_decimal(line.amount, line.currency),
            Currency(line.currency).label,
            (Account.Role.ESCROW if line.blocked else Account.Role.AVAILABLE).label,
            None if line.balance is None else to_decimal(line.balance, line.currency),
            origin + line.link,
        ]
        for line in statement
    ]
    write_rows(file, [[*head, _("Link")], *rows])


def _line(entry: Entry, description: str) -> StatementLine:
    transfer, blocked = entry.transfer, entry.account.role == Account.Role.ESCROW
    return StatementLine(
        transfer_id=transfer.pk,
        date=transfer.posted_at,
        kind=transfer.kind,
        description=description,
        link=transfer.link or reverse("wallet:operation", args=[transfer.pk]),
        currency=entry.account.currency,
        blocked=blocked,
        amount=entry.amount,
        balance=None if blocked else entry.balance_after,
    )
