"""The administrators' log of what was done to accounts, roles and money. Notices and waits follow from its entries."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer import clock
from mindsoccer.accounts import signals
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, Badge, User

# Whoever takes an account over makes one of these.
SENSITIVE = (Action.EMAIL, Action.PASSWORD, Action.ROLES, Action.FACTOR, Action.RECOVERY_CODES, Action.PHONE)
PERSONAL = (Action.EMAIL, Action.NAME, Action.PHONE, Action.VERIFIED)
MONEY = (Action.PHONE, Action.WITHDRAWAL_ASKED, Action.DECISION, Action.ADJUSTMENT, Action.VALUE)
FORMER_ADDRESSES_TOLD_FOR = timedelta(days=7)

# Values are stored as codes, and worded for each reader. Other apps' `hooks.py` add theirs.
WORDS: dict[str, StrOrPromise] = {
    "yes": _("Yes"),
    "no": _("No"),
    "photo": _("photo"),
    ADMINISTRATORS: _("Administrator"),
    "Editors": _("Editor"),
    **dict(Badge.Kind.choices),
}


def record(
    action: Action, user: User | None, by: User | None, old: object = "", new: object = "", detail: str = ""
) -> None:
    """Call it in the transaction that makes the change. `by` is None for a command or a job."""
    values = {"old": _as_text(old), "new": _as_text(new), "detail": detail}
    entry = AuditEntry.objects.create(action=action, user=user, by=by, at=clock.now(), **values)
    signals.audited.send(sender=AuditEntry, entry=entry)


def recent(actions: Collection[Action], within: timedelta) -> QuerySet[AuditEntry]:
    """Newest first."""
    return AuditEntry.objects.filter(action__in=actions, at__gt=clock.now() - within).order_by("-at", "-pk")


def shown() -> QuerySet[AuditEntry]:
    """A site that has turned money off no longer speaks of it."""
    return AuditEntry.objects.exclude(action__in=() if settings.MONEY else MONEY)


def worded(entry: AuditEntry, value: str) -> str:
    if entry.action in (*PERSONAL, Action.TEXT):
        return value
    return ", ".join(str(WORDS.get(code, code)) for code in value.split(", "))


def addresses_to_tell(user: User) -> set[str]:
    """The former ones too, or a thief would change the address first and then act unseen."""
    former = recent([Action.EMAIL], FORMER_ADDRESSES_TOLD_FOR).filter(user=user).values_list("old", flat=True)
    return {address for address in (user.email, *former) if address}


def erase(user: User) -> None:
    AuditEntry.objects.filter(user=user, action__in=PERSONAL).update(old="", new="")


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value or "")
