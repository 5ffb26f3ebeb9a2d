"""Players report messages; administrators remove them, and mute or suspend their authors."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from mindsoccer import clock
from mindsoccer.accounts import roles
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, NotFound
from mindsoccer.inputs.throttle import Limit
from mindsoccer.realtime.socket import close_sockets
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Message, Report, Sanction
from mindsoccer.social.notifications import inbox, mail, pushes
from mindsoccer.social.notifications.inbox import Data, EntryCard

REPORTS = Limit("message-report", 20, 3600)


@transaction.atomic
def report(user: User, key: str, message_id: int) -> None:
    message = chat.history(key, user).filter(pk=message_id).exclude(author=user).first()
    if message is None or message.author is None:
        raise NotFound(_("This message is no longer there."))
    REPORTS.spend(user.pk)
    copy = {"author": message.author, "text": message.text}
    if Report.objects.get_or_create(message=message, reporter=user, defaults=copy)[1]:
        for admin in User.objects.admins():
            inbox.notify(admin.pk, TO_REVIEW, "", renew=True)


@transaction.atomic
def settle(admin: User, report: Report, *, remove: bool) -> None:
    """Also settles the other reports of the same message."""
    _require_admin(admin)
    same = Report.objects.filter(message=report.message) if report.message else Report.objects.filter(pk=report.pk)
    same.filter(settled_at=None).update(settled_by=admin, settled_at=clock.now())
    if remove and report.message:
        Message.objects.filter(pk=report.message.pk).update(removed=True)
        pushes.chat_changed(report.message.conversation)
    if not Report.objects.filter(settled_at=None).exists():
        inbox.withdraw(TO_REVIEW, "")


def check_sanction(admin: User, user: User, ends_at: datetime | None) -> None:
    _require_admin(admin)
    if user.is_admin or user.is_bot or user.deleted_at:
        raise Invalid(_("An administrator, a bot or a deleted account cannot be sanctioned."), field="user")
    if ends_at and ends_at <= clock.now():
        raise Invalid(_("The end must be in the future."), field="ends_at")


@transaction.atomic
def sanction(admin: User, user: User, kind: str, reason: str, ends_at: datetime | None = None) -> Sanction:
    """A mute closes the player's chats at once. A suspension ends their sessions, tokens and sockets while it lasts."""
    check_sanction(admin, user, ends_at)
    given = Sanction.objects.create(user=user, kind=kind, reason=reason, given_by=admin, ends_at=ends_at)
    if kind == Sanction.Kind.SUSPENSION:
        roles.set_active(user, active=False, by=admin)
    pushes.rights_changed(user.pk)
    mail.queue(user.pk, SANCTIONED, {"sanction": given.pk})
    return given


@transaction.atomic
def lift(given: Sanction, *, by: User | None = None) -> None:
    user = User.objects.lock(given.user_id)[given.user_id]
    in_force = Sanction.objects.filter(user=user, in_force=True)
    if in_force.filter(pk=given.pk).update(in_force=False):
        if given.kind == Sanction.Kind.SUSPENSION and not in_force.filter(kind=given.kind).exists():
            roles.set_active(user, active=user.deleted_at is None, by=by)
        pushes.rights_changed(user.pk)


def lift_expired() -> None:
    for given in Sanction.objects.filter(in_force=True, ends_at__lte=clock.now()):
        lift(given)


def expel_inactive(instance: User, **kwargs: Any) -> None:
    """Here rather than in `sanction`, to cover a deleted account and the admin's "active" box too."""
    if not instance.is_active:
        close_sockets(instance.pk)


def _require_admin(user: User) -> None:
    if not user.is_admin:
        raise Forbidden(_("Only an administrator can moderate."))


def _describe_queue(user: User, data: Data) -> EntryCard | None:
    count = Report.objects.filter(settled_at=None).count()
    text = ngettext("%(count)d reported message to review.", "%(count)d reported messages to review.", count)
    url = reverse("admin:social_report_changelist") + "?waiting=yes"
    return EntryCard(text % {"count": count}, url, "flag") if count and user.is_admin else None


def _sanction_in_force(user: User, data: Data) -> Data | None:
    given = Sanction.objects.filter(pk=data["sanction"], in_force=True).first()
    return {"sanction": given} if given else None


TO_REVIEW = inbox.EntryKind("reported-messages", inbox.REPLIES, _describe_queue, mail_after=None)
SANCTIONED = mail.Letter("sanction", "social/mail/sanction.txt", _sanction_in_force)
