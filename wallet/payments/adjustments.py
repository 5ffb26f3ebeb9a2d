"""What admins do to the ledger: credit, debit, reverse. Each needs a reason, which the player reads."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, User
from mindsoccer.errors import Refused
from mindsoccer.social.notifications import inbox
from wallet import causes, ledger
from wallet.amounts import check_amount, format_amount
from wallet.books import statement
from wallet.models import Account, Adjustment, Entry, Funding, Transfer
from wallet.payments import providers
from wallet.payments.notes import clean_note


def _reasons(ids: Collection[int]) -> dict[int, str]:
    return dict(Adjustment.objects.filter(pk__in=ids).values_list("pk", "reason"))


CREDITED = causes.CauseKind("credit", gettext_lazy("Credit from the site: %(name)s"), names=_reasons)
DEBITED = causes.CauseKind("debit", gettext_lazy("Debit by the site: %(name)s"), names=_reasons)
REVERSED = causes.CauseKind("reversal", gettext_lazy("Operation reversed: %(name)s"), names=_reasons)


@transaction.atomic
def adjust(
    users: Sequence[User],
    amount: int,
    reason: str,
    *,
    token: str,
    by: User | None = None,
    correcting: Funding | None = None,
) -> list[User]:
    """Credits each player, or debits them if `amount` is negative: all of them or none.

    Returns those for whom this `token` had not been used yet. The other side is the house, or the provider of the
    request that this is `correcting`.
    """
    check_amount(abs(amount))
    accounts = {user: ledger.account_of(user) for user in User.objects.lock(*(user.pk for user in users)).values()}
    ledger.lock(accounts.values())
    kind = CREDITED if amount > 0 else DEBITED
    other = providers.of(correcting).account() if correcting else ledger.house()
    link = correcting.get_absolute_url() if correcting else ""
    return [
        user
        for user, account in accounts.items()
        if _post(f"adjustment:{token}:{user.pk}", kind, reason, by, [(other, -amount), (account, amount)], link)
    ]


def reversal_of(transfer: Transfer) -> Transfer | None:
    return Transfer.objects.filter(key=f"reversal:{transfer.pk}").first()


def obstacle_to_reversing(transfer: Transfer) -> str | None:
    if reversal_of(transfer):
        return _("This transfer has already been reversed.")
    if transfer.entries.filter(account__role=Account.Role.ESCROW).exists():
        return _("Blocked money follows its tournament or withdrawal. Credit or debit the player instead.")
    if transfer.entries.filter(account__key__startswith="clearing:").exists():
        return _("This money went through the payment provider. Credit or debit the player instead.")
    if transfer.entries.filter(account__owner__deleted_at__isnull=False).exists():
        return _("This account was deleted.")
    return None


@transaction.atomic
def reverse_transfer(transfer: Transfer, reason: str, *, by: User) -> None:
    """Posts the opposite of each entry, once."""
    legs = [(entry.account, -entry.amount) for entry in transfer.entries.select_related("account")]
    User.objects.lock(*(account.owner_id for account, _amount in legs if account.owner_id))
    if obstacle := obstacle_to_reversing(transfer):
        raise Refused(obstacle)
    _post(f"reversal:{transfer.pk}", REVERSED, reason, by, legs)


def erase_reasons(user: User) -> None:
    keys = Entry.objects.filter(account__owner=user).values("transfer__key")
    Adjustment.objects.filter(key__in=keys).update(reason="—")


def _post(
    key: str, kind: causes.CauseKind, reason: str, by: User | None, legs: list[ledger.Leg], link: str = ""
) -> bool:
    about = {"reason": clean_note(reason, "reason"), "made_by": by}
    adjustment = Adjustment.objects.get_or_create(key=key, defaults=about)[0]
    is_new = ledger.transfer(key, kind(adjustment.pk, link=link), legs)
    entries = Entry.objects.filter(transfer__key=key, account__owner__isnull=False).select_related("account__owner")
    for entry in entries if is_new else ():
        after, currency = entry.balance_after or 0, entry.account.currency
        old, new = format_amount(after - entry.amount, currency), format_amount(after, currency)
        change = "+" * (entry.amount > 0) + format_amount(entry.amount, currency)
        audit.record(Action.ADJUSTMENT, entry.account.owner, by, old, new, detail=change)
    for owner in {account.owner_id for account, _amount in legs if account.owner_id}:
        inbox.notify(owner, ADJUSTED, str(adjustment.pk), {"key": key})
    return is_new


def _card(user: User, data: inbox.Data) -> inbox.EntryCard | None:
    lines = statement.lines(statement.entries_of(user).filter(transfer__key=data["key"]))
    if not lines:
        return None
    return inbox.EntryCard(
        lines[0].description, reverse("wallet:home"), "wallet", ", ".join(line.change for line in lines)
    )


ADJUSTED = inbox.EntryKind("wallet-adjusted", inbox.REWARDS, _card)
