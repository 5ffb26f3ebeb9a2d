"""The only code that moves value. Amounts are integers of minor units; see `amounts`.

Every function here joins the caller's transaction, so a charge and its effect commit together or not at all.
Lock your own rows (a room, a tournament) first, accounts last. A transaction that makes several transfers
between different players calls `lock` on all their accounts beforehand.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.hosting.prepared import Prepared
from wallet.amounts import Currency, format_amount
from wallet.books import durability
from wallet.causes import Cause
from wallet.models import Account, Entry, Transfer

Leg = tuple[Account, int]

_by_key = Prepared(lambda key: Account.objects.filter(key=key))


class InsufficientFunds(Invalid):
    code = "insufficient_funds"

    def __init__(self, account: Account, needed: int) -> None:
        self.account, self.needed, self.missing = account, needed, needed - account.balance
        figures = {"needed": needed, "held": account.balance, "missing": self.missing}
        words = {name: format_amount(figure, account.currency) for name, figure in figures.items()}
        message = _("Not enough in the wallet: this takes %(needed)s and it holds %(held)s. Missing: %(missing)s.")
        super().__init__(message % words, field="balance")


@dataclass(frozen=True)
class Balances:
    available: int = 0
    blocked: int = 0
    coins: int = 0
    stars: int = 0


def balances(user: User | int) -> Balances:
    """One query. All zeros for whoever has no wallet."""
    totals: Counter[str] = Counter()
    for account in Account.objects.filter(owner=user, balance__gt=0):
        money = "blocked" if account.role == Account.Role.ESCROW else "available"
        totals[money if account.currency == Currency.MLM else account.currency] += account.balance
    return Balances(**totals)


def require_wallet(user: User) -> User:
    """Guests, bots and deleted accounts have none."""
    if user.deleted_at:
        raise Forbidden(_("This account was deleted."), code="no_wallet")
    if not user.has_account:
        raise Forbidden(_("Guests have no wallet. Create an account first: it is free."), code="no_wallet")
    return user


def account_of(user: User | int, currency: str = Currency.MLM) -> Account:
    """What a player may spend. Refuses whoever has no wallet."""
    owner = require_wallet(_user(user))
    return _account(f"user:{owner.pk}:{currency}", Account.Role.AVAILABLE, currency, owner.pk)


def escrow(key: str, holder: User | int) -> Account:
    """MLM set aside under `key` ("tournament:12"), which shows in the holder's blocked balance. Read afresh."""
    return _account(
        f"escrow:{key}", Account.Role.ESCROW, Currency.MLM, holder if isinstance(holder, int) else holder.pk
    )


def house(currency: str = Currency.MLM) -> Account:
    """The site's side of a top-up, a reward or a fee."""
    return _account(f"house:{currency}", Account.Role.HOUSE, currency, None)


def clearing(provider: str) -> Account:
    """The house's account for the money that goes through a payment provider."""
    return _account(f"clearing:{provider}", Account.Role.HOUSE, Currency.MLM, None)


def lock(accounts: Iterable[Account]) -> dict[int, Account]:
    """Locks until the transaction ends, always in the same order. Returns fresh rows by id."""
    rows = Account.objects.filter(pk__in=[account.pk for account in accounts if account.role != Account.Role.HOUSE])
    return {account.pk: account for account in rows.order_by("pk").select_for_update(no_key=True)}


def is_posted(key: str) -> bool:
    return Transfer.objects.filter(key=key).exists()


def transfer(key: str, cause: Cause, legs: Iterable[Leg]) -> bool:
    """Posts `(account, signed amount)` legs, which must sum to zero in each currency, all or none.

    `key` names the operation ("tournament:12:fee:345"). Returns False, and moves nothing, if it was posted before or
    if every leg is zero. Raises `InsufficientFunds`, or `Refused` if the key was used for other legs.
    """
    amounts = _net(legs)
    if not amounts:
        return False
    is_money = any(account.currency == Currency.MLM for account in amounts)
    if is_money and not settings.MONEY:
        raise Refused(_("This site does not use money."))
    with transaction.atomic():
        if is_money:
            durability.flush_on_commit()
        locked = lock(amounts)
        about = {"kind": cause.kind, "subject": cause.subject, "link": cause.link, "posted_at": clock.now()}
        posted, is_new = Transfer.objects.get_or_create(key=key, defaults=about)
        if not is_new:
            if dict(posted.entries.values_list("account", "amount")) != {a.pk: n for a, n in amounts.items()}:
                raise Refused(_("This operation was already made, with other amounts. Reload the page."))
            return False
        entries = [_apply(posted, locked.get(account.pk, account), amount) for account, amount in amounts.items()]
        Entry.objects.bulk_create(entries)
    return True


def move(key: str, cause: Cause, source: Account, target: Account, amount: int) -> bool:
    """A `transfer` with two legs."""
    if amount < 0:
        raise ValueError(f"Cannot move {amount}")
    return transfer(key, cause, [(source, -amount), (target, amount)])


def spend_stars(user: User | int, count: int, *, key: str, cause: Cause) -> bool:
    """Returns False if `key` was already charged. Refuses a guest, and a player who is short of stars."""
    return move(key, cause, account_of(user, Currency.STARS), house(Currency.STARS), count)


def grant(user: User | int, *, coins: int = 0, stars: int = 0, key: str, cause: Cause) -> bool:
    """A reward, once for `key`. Whoever has no wallet is passed over, and False returned."""
    if min(coins, stars) < 0:
        raise ValueError("A reward cannot be negative")
    owner = _user(user)
    return owner.has_account and transfer(key, cause, reward_legs(owner, coins=coins, stars=stars))


def reward_legs(user: User, *, coins: int, stars: int) -> list[Leg]:
    given = [(currency, count) for currency, count in [(Currency.COINS, coins), (Currency.STARS, stars)] if count]
    return [leg for kind, count in given for leg in [(house(kind), -count), (account_of(user, kind), count)]]


def _user(user: User | int) -> User:
    return User.objects.get(pk=user) if isinstance(user, int) else user


def _account(key: str, role: str, currency: str, owner_id: int | None) -> Account:
    for account in _by_key(key):
        return account
    defaults = {"role": role, "currency": currency, "owner_id": owner_id}
    return Account.objects.get_or_create(key=key, defaults=defaults)[0]


def _net(legs: Iterable[Leg]) -> dict[Account, int]:
    amounts: Counter[Account] = Counter()
    totals: Counter[str] = Counter()
    for account, amount in legs:
        if type(amount) is not int:
            raise TypeError(f"An amount is an integer of minor units, not {amount!r}")
        amounts[account] += amount
        totals[account.currency] += amount
    if any(totals.values()):
        raise ValueError(f"The legs do not sum to zero: {dict(totals)}")
    return {account: amount for account, amount in amounts.items() if amount}


def _apply(posted: Transfer, account: Account, amount: int) -> Entry:
    if account.role == Account.Role.HOUSE:
        return Entry(transfer=posted, account=account, amount=amount)
    if account.balance + amount < 0:
        raise InsufficientFunds(account, -amount)
    account.balance += amount
    account.save(update_fields=["balance"])
    return Entry(transfer=posted, account=account, amount=amount, balance_after=account.balance)
