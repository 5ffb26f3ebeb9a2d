"""What administrators do about a payment on which the provider and the ledger disagree."""

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.social.notifications import inbox
from wallet.models import Funding
from wallet.payments import adjustments, notices, outcomes
from wallet.payments.funding import log_decision
from wallet.payments.notes import clean_note


def check_request(admin: User, note: str) -> str:
    if not admin.is_admin:
        raise Forbidden(_("Only an administrator can do this."))
    return clean_note(note, "note")


@transaction.atomic
def resolve(funding: Funding, admin: User, *, correction: int, note: str) -> None:
    """Credits the player with `correction`, or debits them if it is negative, against the provider's account."""
    note, seen = check_request(admin, note), funding.problem
    outcomes.lock(funding)
    if not funding.needs_checking or funding.problem != seen or funding.status == Funding.Status.SENDING:
        raise Refused(_("This request has already been settled."), code="settled")
    if correction:
        token = f"funding-{funding.pk}-{clock.now_ms()}-{funding.problem}"
        adjustments.adjust([funding.user], correction, note, token=token, by=admin, correcting=funding)
    mark_checked(funding, admin, note)
    log_decision(funding, admin, funding.problem, "checked")


def mark_checked(funding: Funding, admin: User, note: str) -> None:
    funding.checked_at, funding.checked_by, funding.finding = clock.now(), admin, note
    funding.save(update_fields=["checked_at", "checked_by", "finding"])
    inbox.withdraw(notices.FLAGGED, str(funding.pk))
