"""Top-ups and withdrawals that a player asks for and an administrator decides, and the closing of any request."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, User
from mindsoccer.celery import soon
from mindsoccer.errors import Forbidden, Invalid, NotFound, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.social.notifications import inbox
from wallet import causes, ledger
from wallet.amounts import check_amount
from wallet.books import durability
from wallet.models import Account, Direction, Funding, Instructions
from wallet.payments import notices, phones, providers, valuation
from wallet.payments.notes import clean_note

MAX_PENDING = 5
REQUESTS = Limit("funding", 20, 3600)

TOPPED_UP = causes.CauseKind("top_up", gettext_lazy("Wallet topped up"))
SET_ASIDE = causes.CauseKind("withdrawal_asked", gettext_lazy("Set aside for a withdrawal"))
PAID_OUT = causes.CauseKind("withdrawal_paid", gettext_lazy("Withdrawal paid"))
RETURNED = causes.CauseKind("withdrawal_returned", gettext_lazy("Withdrawal not made: money returned"))


def instructions(direction: str) -> str:
    """In the reader's language if the admins wrote it, else in any."""
    texts = dict(Instructions.objects.filter(direction=direction).values_list("language", "text"))
    return texts.get(get_language() or "") or next(iter(texts.values()), "")


def pending() -> QuerySet[Funding]:
    return Funding.objects.filter(status=Funding.Status.PENDING)


def request_of(user: User, funding_id: int) -> Funding:
    if settings.MONEY and (funding := Funding.objects.filter(user=user, pk=funding_id).first()):
        return funding
    raise NotFound(_("You have no such request."))


def same_payment(asked: Funding) -> QuerySet[Funding]:
    """Other top-ups that quote the same reference: one payment must not be credited twice."""
    live = Funding.objects.filter(status__in=[Funding.Status.PENDING, Funding.Status.APPROVED]).exclude(pk=asked.pk)
    twins = live.filter(direction=Direction.TOP_UP, reference__iexact=asked.reference).select_related("user")
    return twins.order_by("-pk")[:5] if asked.is_pending and not asked.is_withdrawal else twins.none()


def may_be_overpaid(user_id: int) -> bool:
    return Funding.objects.to_check().filter(user=user_id, problem__in=Funding.OVERPAID).exists()


def ask(user: User, direction: str, amount: int, reference: str) -> Funding:
    return (ask_withdrawal if direction == Direction.WITHDRAWAL else declare_top_up)(user, amount, reference)


@transaction.atomic
def declare_top_up(user: User, amount: int, reference: str) -> Funding:
    """A payment that was made outside the site. `checkout.start` is for the others."""
    funding = _open(user, direction=Direction.TOP_UP, amount=amount, reference=clean_note(reference, "reference"))
    providers.MANUAL.start_payment(funding, funding.get_absolute_url())
    return funding


@transaction.atomic
def ask_withdrawal(user: User, amount: int, reference: str, *, by_hand: bool = False) -> Funding:
    """Blocks the amount. Where a provider is to send it, `reference` is the phone number."""
    provider = providers.MANUAL if by_hand else providers.current()
    details: dict[str, Any] = {"reference": clean_note(reference, "reference"), "provider": provider.slug}
    if provider is not providers.MANUAL:
        details |= {"reference": phones.read_number(user, reference), **valuation.price_of(amount)}
    funding = _open(user, direction=Direction.WITHDRAWAL, amount=amount, **details)
    _move(funding, SET_ASIDE, ledger.account_of(user), _escrow(funding))
    if funding.is_automatic:
        phones.set_number(user, funding.reference)
    audit.record(Action.WITHDRAWAL_ASKED, user, user, new=funding.status, detail=f"#{funding.pk} · {funding.sum}")
    notices.tell_admins(notices.ASKED, funding)
    return funding


def settle(funding: Funding, admin: User, *, approve: bool, reply: str = "") -> None:
    """A refusal needs a `reply` that says why. Pages come by way of `approvals.decide`."""
    if not admin.is_admin:
        raise Forbidden(_("Only an administrator can do this."))
    if not approve and not reply.strip():
        raise Invalid(_("Tell the player why the request is declined."), field="reply")
    reply = clean_note(reply, "reply") if reply.strip() else ""
    with transaction.atomic():
        if not approve:
            _close(funding, Funding.Status.DECLINED, admin, reply)
        elif funding.is_withdrawal:
            _approve_withdrawal(funding, admin, reply)
        else:
            _close(funding, Funding.Status.APPROVED, admin, reply)
        status = Funding.objects.values_list("status", flat=True).get(pk=funding.pk)
        log_decision(funding, admin, Funding.Status.PENDING, status)


def log_decision(funding: Funding, admin: User | None, old: str, new: str) -> None:
    audit.record(Action.DECISION, funding.user, admin, old, new, detail=f"{funding} · {funding.sum}")


@transaction.atomic
def cancel(user: User, funding_id: int) -> None:
    funding = request_of(user, funding_id)
    if funding.is_withdrawal and not funding.is_automatic:
        raise Refused(_("A withdrawal may already be on its way. Ask an administrator to decline it."))
    _close(funding, Funding.Status.CANCELLED, user, "")


def conclude(funding: Funding, status: str) -> None:
    """Gives a request its outcome, moves its money and tells its player. The caller holds its lock."""
    funding.status, funding.settled_at = status, clock.now()
    funding.save(update_fields=["status", "settled_at"])
    outside = providers.of(funding).account()
    if funding.is_withdrawal and status == Funding.Status.APPROVED:
        _move(funding, PAID_OUT, _escrow(funding), outside)
    elif funding.is_withdrawal:
        _move(funding, RETURNED, _escrow(funding), ledger.account_of(funding.user_id))
    elif status == Funding.Status.APPROVED:
        _move(funding, TOPPED_UP, outside, ledger.account_of(funding.user_id))
    if status != Funding.Status.CANCELLED:
        notices.tell_player(funding)


def _open(user: User, **details: Any) -> Funding:
    valuation.require_money()
    check_amount(details["amount"])
    user = ledger.require_wallet(User.objects.lock(user.pk)[user.pk])
    REQUESTS.spend(user.pk)
    waiting = pending().filter(user=user)
    if waiting.filter(**details).exists():
        raise Refused(_("You have already made this request. It is waiting for an administrator."), code="duplicate")
    if waiting.count() >= MAX_PENDING:
        message = _("You have %(limit)d requests waiting. Cancel one, or wait for an answer.")
        raise Refused(message % {"limit": MAX_PENDING})
    durability.flush_on_commit()
    return Funding.objects.create(user=user, created_at=clock.now(), **details)


def _approve_withdrawal(funding: Funding, admin: User, reply: str) -> None:
    if may_be_overpaid(funding.user_id):
        raise Refused(_("This player may hold money that is not theirs. Settle their payment to check first."))
    if funding.is_automatic and providers.of(funding) is not providers.gateway():
        raise Refused(_("The provider that was to send this withdrawal is no longer set. Decline the request."))
    _close(funding, providers.of(funding).status_once_approved, admin, reply)


def _close(funding: Funding, status: str, by: User, reply: str) -> None:
    # Of two people who settle at once, one wins this update.
    if not pending().filter(pk=funding.pk).update(status=status, settled_by=by, settled_at=clock.now(), reply=reply):
        raise Refused(_("This request has already been settled."), code="settled")
    durability.flush_on_commit()
    inbox.withdraw(notices.ASKED, str(funding.pk))
    followed = Funding.objects.filter(pk=funding.pk)
    if status != Funding.Status.SENDING:
        conclude(funding, status)
        # A payout that was held back is still prepared at its provider.
        followed = followed.exclude(remote_id="")
    if followed.update(check_at=clock.now()):
        soon("wallet.tasks.follow_payments")


def _escrow(funding: Funding) -> Account:
    return ledger.escrow(f"withdrawals:{funding.user_id}", funding.user_id)


def _move(funding: Funding, kind: causes.CauseKind, source: Account, target: Account) -> None:
    # Setting money aside and returning it happen within the site, whoever the provider is.
    provider = providers.of(funding) if kind in (TOPPED_UP, PAID_OUT) else providers.MANUAL
    cause = kind(funding.pk, link=funding.get_absolute_url())
    ledger.move(provider.transfer_key(funding, kind.slug), cause, source, target, funding.amount)
