"""What stands between an administrator's page and money. Commands and code on the server go round it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from mindsoccer.accounts import roles
from mindsoccer.accounts.guarding import addresses, asking_again, audit
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, User
from mindsoccer.errors import Forbidden, Invalid, Refused
from wallet.models import Funding
from wallet.payments import funding, providers

WAIT_AFTER_A_CHANGE = timedelta(hours=24)
WAIT_AFTER_A_REMOVAL = timedelta(days=7)
CHANGES_SHOWN_FOR = timedelta(days=30)


def obstacle(admin: User, owner: User) -> str | None:
    """Why this administrator may not decide about that player's money."""
    if admin != owner:
        # Or one stolen session would make a second administrator, and be two.
        appointed = audit.recent([Action.ROLES, Action.ACTIVE], WAIT_AFTER_A_CHANGE).filter(user=admin)
        latest = appointed.filter(detail=ADMINISTRATORS, by__isnull=False).first()
        if latest and owner.is_admin:
            message = _("You are a new administrator. You can decide about another one's money from %(date)s.")
            return message % {"date": _worded(latest.at + WAIT_AFTER_A_CHANGE)}
        return None
    if not roles.is_last_admin(admin):
        return _("Nobody decides about their own money. Ask another administrator.")
    if removal := roles.removals(WAIT_AFTER_A_REMOVAL).exclude(user=admin).first():
        message = _("Another administrator was removed, so you cannot decide about your own money before %(date)s.")
        return message % {"date": _worded(removal.at + WAIT_AFTER_A_REMOVAL)}
    return None


def authorise(admin: User, owner: User, **proof: str) -> None:
    """A sole administrator gives their code or password for each decision about their own money."""
    if reason := obstacle(admin, owner):
        raise Forbidden(reason)
    if admin == owner:
        asking_again.check(admin, **proof)


def recent_changes(user: User) -> QuerySet[AuditEntry]:
    return audit.recent(audit.SENSITIVE, CHANGES_SHOWN_FOR).filter(user=user)


def waits_until(user: User) -> datetime | None:
    """The owner has been told of the change, and has this long to say that it was not theirs."""
    latest = audit.recent(audit.SENSITIVE, WAIT_AFTER_A_CHANGE).filter(user=user).first()
    return latest.at + WAIT_AFTER_A_CHANGE if latest else None


def obstacle_to_paying(user: User) -> str | None:
    if until := waits_until(user):
        message = _("This account changed less than 24 hours ago. Its withdrawals cannot be paid before %(date)s.")
        return message % {"date": _worded(until)}
    return None


def has_lapsed(withdrawal: Funding) -> bool:
    """Whether something has happened since its approval that the administrator should have known."""
    changes = AuditEntry.objects.filter(user=withdrawal.user_id, action__in=[*audit.SENSITIVE, Action.ACTIVE])
    return changes.filter(at__gt=withdrawal.settled_at).exists() or funding.may_be_overpaid(withdrawal.user_id)


def doubts_about(withdrawal: Funding) -> list[str]:
    """Signs of a request that its account's owner did not make. They stop nothing: the administrator judges."""
    user, doubts = withdrawal.user, []
    if not user.is_verified_or_vouched:
        doubts.append(_("This player's address is not verified. Pay only if you can vouch for them."))
    if providers.is_set() and not withdrawal.is_automatic:
        doubts.append(_("This player asks to be paid by hand, so no new number has had to wait. Check with them."))
    paid = Funding.objects.filter(user=user, direction=withdrawal.direction, status=Funding.Status.APPROVED)
    if paid.exists() and not paid.filter(reference__iexact=withdrawal.reference).exists():
        doubts.append(_("This player's earlier withdrawals went elsewhere."))
    if recent_changes(user).filter(action=Action.PASSWORD, at__gt=withdrawal.created_at).exists():
        doubts.append(_("The password was changed after this request. Ask the player whether it is theirs."))
    return doubts


def needs_its_own_page(asked: Funding, admin: User) -> bool:
    """Whether a request is left out when several are approved at once."""
    user = asked.user
    is_held = asked.is_withdrawal and (waits_until(user) or doubts_about(asked))
    return bool(is_held or user == admin or obstacle(admin, user))


@transaction.atomic
def decide(asked: Funding, admin: User, *, approve: bool, reply: str = "", vouch: bool = False) -> None:
    """Follows `authorise`."""
    user = User.objects.lock(asked.user_id)[asked.user_id]
    if approve and asked.is_withdrawal and asked.is_pending:
        if reason := obstacle_to_paying(user):
            raise Refused(reason)
        if not user.is_verified_or_vouched:
            if not vouch:
                raise Invalid(
                    _("This player's address is not verified. Wait until it is, or vouch for them."), field="vouch"
                )
            addresses.vouch(user, by=admin)
    funding.settle(asked, admin, approve=approve, reply=reply)


def _worded(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), "DATETIME_FORMAT")
