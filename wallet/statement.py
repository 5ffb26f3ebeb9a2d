"""A player's entries in plain words, for the page, the API and the downloads."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import get_format, number_format
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from wallet import causes
from wallet.amounts import Currency, format_amount, to_decimal
from wallet.models import Account, Entry


@dataclass(frozen=True)
class Line:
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
        return ("+" if self.amount > 0 else "") + format_amount(self.amount, self.currency)

    def as_data(self) -> dict[str, Any]:
        balance = None if self.balance is None else str(to_decimal(self.balance, self.currency))
        return {**vars(self), "amount": str(to_decimal(self.amount, self.currency)), "balance": balance}


def entries_of(user: User, currency: str = "") -> QuerySet[Entry]:
    entries = Entry.objects.filter(account__owner=user).select_related("transfer", "account").order_by("-pk")
    return entries.filter(account__currency=currency) if currency else entries


def lines(entries: Iterable[Entry]) -> list[Line]:
    entries = list(entries)
    words = causes.describe(entry.transfer for entry in entries)
    return [_line(entry, words[entry.transfer_id]) for entry in entries]


def write_csv(file: Any, statement: Iterable[Line], origin: str) -> None:
    """As the reader's spreadsheet expects it: where the comma marks decimals, a semicolon parts the columns."""
    file.write("\ufeff")
    writer = csv.writer(file, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    date = _("Date (%(zone)s)") % {"zone": timezone.get_current_timezone_name()}
    writer.writerow(
        [date, _("Operation"), _("Amount"), _("Currency"), _("Balance concerned"), _("Available afterwards"), _("Link")]
    )
    for line in statement:
        writer.writerow(
            [
                f"{timezone.localtime(line.date):%Y-%m-%d %H:%M:%S}",
                # A description may begin with a player's text, which must not run as a formula.
                line.description if line.description[:1].isalnum() else f"'{line.description}",
                number_format(to_decimal(line.amount, line.currency)),
                Currency(line.currency).label,
                (Account.Role.ESCROW if line.blocked else Account.Role.AVAILABLE).label,
                "" if line.balance is None else number_format(to_decimal(line.balance, line.currency)),
                origin + line.link,
            ]
        )


def _line(entry: Entry, description: str) -> Line:
    transfer, blocked = entry.transfer, entry.account.role == Account.Role.ESCROW
    return Line(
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
