"""Tells a player of what touches their account, and the administrators of what touches their powers.

The letters leave whatever the reader's preferences say, since a thief could change those.
"""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.guarding import addresses, audit
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, User
from mindsoccer.social.notifications import inbox, mail

TOLD = (*audit.SENSITIVE, Action.RECOVERY_CODE_USED, Action.WITHDRAWAL_ASKED)


def tell(entry: AuditEntry, **kwargs: Any) -> None:
    data, user = {"entry": entry.pk}, entry.user
    if user and (entry.action in TOLD or entry.is_own_approval):
        inbox.notify(user.pk, CHANGED, str(entry.pk), data)
        # An address that has just been replaced gets a letter of its own.
        for address in audit.addresses_to_tell(user) - {entry.old if entry.action == Action.EMAIL else ""}:
            mail.queue(user.pk, LETTER, {**data, "to": address}, to=address)
    if entry.by and (entry.detail == ADMINISTRATORS or entry.action in (Action.ADJUSTMENT, Action.TEXT)):
        for admin in User.objects.admins().exclude(pk=entry.user_id or 0):
            if entry.detail == ADMINISTRATORS:
                # The one who did it too: someone else may be holding their session.
                mail.queue(admin.pk, ADMINS_LETTER, data)
            if admin != entry.by:
                inbox.notify(admin.pk, ADMIN_ACTED, str(entry.pk), data)


def _change_in(entry: AuditEntry) -> str:
    if entry.action in (Action.WITHDRAWAL_ASKED, Action.DECISION, Action.TEXT):
        return entry.detail
    if entry.action == Action.FACTOR:
        return _("It is now on.") if entry.new == "yes" else _("It is now off.")
    if entry.action in (Action.RECOVERY_CODES, Action.RECOVERY_CODE_USED):
        return _("Codes left: %(count)s.") % {"count": entry.new}
    old, new = (audit.worded(entry, value) or "—" for value in (entry.old, entry.new))
    return f"{old} → {new}" if entry.old or entry.new else ""


def _author_of(entry: AuditEntry) -> str:
    if entry.by_id is None:
        return _("The site's operator did this.")
    return _("This was done from your account.") if entry.by_id == entry.user_id else _("An administrator did this.")


def _card(user: User, data: inbox.Data) -> inbox.EntryCard | None:
    if not (entry := audit.shown().filter(pk=data["entry"]).first()):
        return None
    detail = " · ".join(filter(None, [_change_in(entry).removesuffix("."), _author_of(entry)]))
    return inbox.EntryCard(entry.get_action_display(), reverse("accounts:sessions"), "shield-check", detail)


def _letter(user: User, data: mail.Data) -> mail.Data:
    entry = AuditEntry.objects.get(pk=data["entry"])
    is_current = data["to"] == user.email
    needs_link = is_current and not user.email_verified_at and entry.action in (Action.EMAIL, Action.WITHDRAWAL_ASKED)
    return {
        "entry": entry,
        "change": _change_in(entry),
        "author": _author_of(entry),
        "is_current": is_current,
        "verify_path": addresses.link_path(user) if needs_link else "",
    }


def _admins_card(admin: User, data: inbox.Data) -> inbox.EntryCard | None:
    entry = audit.shown().filter(pk=data["entry"]).first()
    if entry is None or not admin.is_admin:
        return None
    text = _("%(action)s, by %(name)s.") % {"action": entry, "name": entry.by}
    detail = " · ".join(filter(None, [entry.user.name if entry.user else "", _change_in(entry)]))
    return inbox.EntryCard(text, reverse("admin:accounts_auditentry_changelist"), "shield-check", detail)


def _admins_letter(admin: User, data: mail.Data) -> mail.Data:
    """It leaves even if its reader has lost the role meanwhile."""
    entry = AuditEntry.objects.get(pk=data["entry"])
    return {"entry": entry, "change": _change_in(entry)}


CHANGED = inbox.EntryKind("account-changed", inbox.REPLIES, _card, mail_after=None)
ADMIN_ACTED = inbox.EntryKind("admin-acted", inbox.REPLIES, _admins_card, mail_after=None)
LETTER = mail.Letter("account-changed", "accounts/mail/changed.txt", _letter)
ADMINS_LETTER = mail.Letter("admins-changed", "accounts/mail/admins_changed.txt", _admins_letter)
