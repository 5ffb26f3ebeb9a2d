"""Every movement of a tournament's money. Callers hold the tournament's lock."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import Badge, User
from tournaments.lifecycle.locking import log
from tournaments.models import Registration, Status, Tournament, Verb, WalletLock
from wallet import causes, ledger
from wallet.models import Account

CERTIFIED_FEE = 200


def _names(ids: Collection[int]) -> dict[int, str]:
    return dict(Tournament.objects.filter(pk__in=ids).values_list("pk", "name"))


CREATION = causes.CauseKind("tournament_creation", _("Creation fee: %(name)s"), names=_names)
COVER = causes.CauseKind("tournament_cover", _("Cover for the prizes: %(name)s"), names=_names)
ENTRY = causes.CauseKind("tournament_entry", _("Entry fee: %(name)s"), names=_names)
REFUND = causes.CauseKind("tournament_refund", _("Refund: %(name)s"), names=_names)
PRIZE = causes.CauseKind("tournament_prize", _("Prize: %(name)s"), names=_names)
RELEASE = causes.CauseKind("tournament_release", _("Funds released: %(name)s"), names=_names)


@dataclass(frozen=True)
class Quote:
    """What opening a tournament on these terms takes from its organiser, and what it may bring them."""

    creation_fee: int
    cover: int
    already_covered: int
    full_house: int
    remainder: int

    @property
    def due(self) -> int:
        return self.creation_fee + self.cover - self.already_covered


def creation_fee(organizer: User) -> int:
    badges = set(organizer.badges.values_list("kind", flat=True))
    return CERTIFIED_FEE if settings.MONEY and badges == {Badge.Kind.CERTIFIED} else 0


def quote(tournament: Tournament) -> Quote:
    full_house = tournament.max_participants * tournament.entry_fee
    fee = creation_fee(tournament.organizer) if tournament.status == Status.DRAFT else 0
    gap = tournament.prize_pool - full_house
    return Quote(fee, 0 if tournament.fees_outside else max(gap, 0), tournament.cover, full_house, max(-gap, 0))


def held(tournament: Tournament) -> int:
    return _escrow(tournament).balance


def owed(tournament: Tournament, players: int) -> int:
    """The prizes that the escrow must be able to pay."""
    return 0 if tournament.fees_outside else tournament.pool_for(players)


def shortfall(tournament: Tournament, players: int) -> int:
    """What the organiser must add to start with this many."""
    return max(0, owed(tournament, players) - held(tournament))


def charge_organizer(tournament: Tournament, price: Quote) -> None:
    wallet = ledger.account_of(tournament.organizer_id)
    if wallet.balance < price.due:  # Names the whole sum, where each transfer would name only its own part.
        raise ledger.InsufficientFunds(wallet, price.due)
    _move(tournament, "creation", CREATION, wallet, ledger.house(), price.creation_fee)
    tournament.creation_fee_paid += price.creation_fee
    _add_cover(tournament, price.cover - tournament.cover)


def lock_wallets(tournament: Tournament, people: Iterable[User | int]) -> None:
    """Theirs and the organiser's, ahead of several transfers."""
    ledger.lock(ledger.account_of(person) for person in (tournament.organizer, *people))


def take_fee(entry: Registration) -> None:
    wallet, escrow = ledger.account_of(entry.user), _escrow(entry.tournament)
    _move(entry.tournament, f"fee:{entry.pk}", ENTRY, wallet, escrow, entry.fee)


def refund(tournament: Tournament, entry: Registration) -> None:
    """To whoever paid, who may no longer be the captain."""
    if entry.fee:
        wallet = ledger.account_of(entry.payer_id)
        _move(tournament, f"refund:{entry.pk}", REFUND, _escrow(tournament), wallet, entry.fee)
    entry.refunded = True
    entry.save(update_fields=["refunded"])


def refund_everyone(tournament: Tournament) -> list[Registration]:
    entries = list(tournament.registrations.filter(refunded=False))
    lock_wallets(tournament, [entry.payer_id for entry in entries if entry.fee])
    for entry in entries:
        refund(tournament, entry)
    return entries


def lock_funds(tournament: Tournament, players: int) -> None:
    _add_cover(tournament, shortfall(tournament, players))
    wallet = ledger.account_of(tournament.organizer_id)
    WalletLock.objects.create(tournament=tournament, wallet=wallet, locked_amount=held(tournament))


def pay_prize(tournament: Tournament, entry: Registration) -> None:
    _move(tournament, f"prize:{entry.pk}", PRIZE, _escrow(tournament), ledger.account_of(entry.user), entry.prize)
    entry.prize_paid = True
    entry.save(update_fields=["prize_paid"])
    tournament.wallet_lock.paid_out += entry.prize
    tournament.wallet_lock.save()
    log(tournament, Verb.PAID, None, player=entry.user_id, amount=entry.prize)


def release(tournament: Tournament) -> None:
    """Whatever is left goes to the organiser."""
    escrow = _escrow(tournament)
    if escrow.balance:
        log(tournament, Verb.RELEASED, None, amount=escrow.balance)
        _move(tournament, "release", RELEASE, escrow, ledger.account_of(tournament.organizer_id), escrow.balance)
    WalletLock.objects.filter(tournament=tournament).update(status=WalletLock.Status.RELEASED)


def _add_cover(tournament: Tournament, amount: int) -> None:
    """A negative amount gives some back."""
    legs = [(ledger.account_of(tournament.organizer_id), -amount), (_escrow(tournament), amount)]
    ledger.transfer(f"tournament:{tournament.pk}:cover:{tournament.version}", _cause(tournament, COVER), legs)
    tournament.cover += amount


def _escrow(tournament: Tournament) -> Account:
    return ledger.escrow(f"tournament:{tournament.pk}", tournament.organizer_id)


def _cause(tournament: Tournament, kind: causes.CauseKind) -> causes.Cause:
    return kind(tournament.pk, link=tournament.get_absolute_url())


def _move(
    tournament: Tournament, key: str, kind: causes.CauseKind, source: Account, target: Account, amount: int
) -> None:
    ledger.move(f"tournament:{tournament.pk}:{key}", _cause(tournament, kind), source, target, amount)
