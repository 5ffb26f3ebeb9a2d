"""One button that pays what is missing of the entry fee, holds the place meanwhile, and registers."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from tournaments.entrants import eligibility, places
from tournaments.lifecycle import entries
from tournaments.models import EntryPayment, Tournament
from tournaments.notices import Notice
from wallet import ledger, worth
from wallet.models import Funding
from wallet.payments import checkout

HELD_FOR = timedelta(minutes=15)
# A hold costs nothing, so someone with many accounts could otherwise keep a tournament full for good.
ONE_HOLD_IN = timedelta(days=1)
LAPSES_A_FREE_PLACE = 2
LAPSES_COUNT_FOR = timedelta(hours=2)
KEPT_FOR = timedelta(days=31)

LATE = Notice(
    "paid_late",
    gettext_lazy("Your payment came after the 15 minutes, so you are not registered. It is in your wallet."),
)
UNUSED = Notice(
    "paid_unused", gettext_lazy("Your payment is in your wallet, but you could not be registered. Open the tournament.")
)


def amount_to_pay(tournament: Tournament, user: User) -> int:
    """What is missing, raised to a whole amount of the currency."""
    missing, value = max(0, places.fee_of(tournament) - ledger.balances(user).available), worth.value()
    return value.round_up(missing) if value else missing


def may_hold(tournament: Tournament, user: User) -> bool:
    now, holds = clock.now(), tournament.entry_payments.filter(holds=True)
    lapsed = holds.filter(is_over=False, due_at__range=(now - LAPSES_COUNT_FOR, now)).count()
    free = tournament.max_participants - tournament.registrations.entered().count()
    had_one = holds.filter(user=user, due_at__gt=now - ONE_HOLD_IN).exists() or under_way(tournament, user).exists()
    return lapsed < LAPSES_A_FREE_PLACE * free and not had_one


def under_way(tournament: Tournament, user: User) -> QuerySet[EntryPayment]:
    begun = tournament.entry_payments.filter(user=user, is_over=False, due_at__gt=clock.now())
    return begun.filter(funding__status=Funding.Status.UNPAID)


def start(
    tournament: Tournament, user: User, origin: str, *, account_id: int | None, team_id: int | None, agreed_fee: int
) -> Funding | None:
    """The top-up to go and pay; or None, once registered, if nothing was missing after all."""
    amount = amount_to_pay(tournament, user)
    if not amount:
        entries.register(tournament, user, account_id, team_id=team_id, agreed_fee=agreed_fee)
        return None
    with transaction.atomic():
        due_at, holds = clock.now() + HELD_FOR, may_hold(tournament, user)
        # A hold that ends at once still refuses whoever could not register, and it takes the locks.
        team = entries.hold(tournament, user, due_at if holds else clock.now(), team_id=team_id).team
        tournament.refresh_from_db()
        if agreed_fee != places.fee_of(tournament):
            raise Refused(_("The entry fee has just changed. Go back to the tournament, and check it."))
        chosen = {"team": team, "game_account": eligibility.game_account(tournament, user, account_id)}
        # Pressing again leads to the same payment, so that nobody pays twice.
        again = under_way(tournament, user).filter(fee=agreed_fee, funding__amount__gte=amount, **chosen).last()
        if again:
            return again.funding
        payment = tournament.entry_payments.create(user=user, fee=agreed_fee, due_at=due_at, holds=holds, **chosen)
    try:
        payment.funding = checkout.start(user, amount, origin, onward=tournament.get_absolute_url())
    except Refused:
        payment.delete()
        if payment.holds:
            entries.release(tournament, user)
        raise
    payment.save(update_fields=["funding"])
    return payment.funding


def credited() -> QuerySet[EntryPayment]:
    return EntryPayment.objects.filter(is_over=False, funding__status=Funding.Status.APPROVED)


def on_top_up(funding: Funding, **kwargs: Any) -> None:
    """Spares the wait for the job."""
    for pk in credited().filter(funding=funding).values_list("pk", flat=True):
        complete(pk)


@transaction.atomic
def complete(pk: int) -> None:
    """Registers the player, or tells them that the money stays in their wallet."""
    # Of two runs, one wins this update.
    if not EntryPayment.objects.filter(pk=pk, is_over=False).update(is_over=True):
        return
    payment = EntryPayment.objects.select_related("tournament", "user", "funding").get(pk=pk)
    tournament, user = payment.tournament, payment.user
    paid_at = payment.funding and payment.funding.settled_at
    if not paid_at or tournament.registrations.entered().filter(user=user).exists():
        return
    if paid_at > payment.due_at:
        LATE.send(user.pk, tournament, key=pk)
        return
    try:
        with transaction.atomic():
            entries.register(tournament, user, payment.game_account_id, team_id=payment.team_id, agreed_fee=payment.fee)
    except Refused:
        UNUSED.send(user.pk, tournament, key=pk)


def forget_old() -> None:
    EntryPayment.objects.filter(due_at__lt=clock.now() - KEPT_FOR).delete()
