"""Reporting a pack, which is the only way for an administrator to read it."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.utils.translation import gettext as _

from games.packs import notices, writing
from games.packs.access import no_such_pack
from games.packs.models import Pack, PackReport
from games.packs.signals import pack_condemned, pack_reviewed
from games.questions.media import files
from games.questions.media.models import MediaFile
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.models import Room
from mindsoccer.social.notifications import inbox

REPORTS = Limit("pack-report", 10, 3600)


def pack_played_in(room: Room) -> Pack:
    """Whoever has a room's code has seen its questions, and may report them, though they cannot open the pack."""
    if pack := room.state and Pack.objects.filter(pk=room.options.get("pack")).first():
        return pack
    raise no_such_pack()


@transaction.atomic
def report_pack(user: User, pack: Pack, reason: str) -> None:
    """A second report replaces the reason of the one that still waits."""
    REPORTS.spend(user.pk)
    pack = writing.lock(pack.pk)
    facts = {"reason": reason, "name": pack.name, "owner_id": pack.owner_id}
    PackReport.objects.update_or_create(pack=pack, reporter=user, settled_at=None, defaults=facts)
    for admin in User.objects.admins():
        inbox.notify(admin.pk, notices.TO_REVIEW, "", renew=True)


def open_reported(admin: User, report: PackReport) -> Pack:
    _require_admin(admin)
    if report.settled_at or report.pack is None:
        raise Refused(_("Only a quiz whose report is waiting can be opened."))
    pack_reviewed.send(Pack, pack=report.pack, user=admin)
    _log(admin, report, _("Opened the quiz."))
    return report.pack


@transaction.atomic
def settle(admin: User, report: PackReport, *, delete: bool) -> None:
    """Also settles the other reports of the same pack."""
    _require_admin(admin)
    waiting = PackReport.objects.filter(settled_at=None)
    if not (current := waiting.filter(pk=report.pk).first()):
        return
    pack = current.pack
    (waiting.filter(pack=pack) if pack else waiting.filter(pk=report.pk)).update(settled_at=clock.now())
    if delete and pack:
        shown = list(pack.questions.exclude(media=None).values_list("media", flat=True))
        pack_condemned.send(Pack, pack=pack)
        writing.delete_pack(pack)
        files.withdraw(MediaFile.objects.filter(pk__in=shown, owner__isnull=False))
        inbox.notify(report.owner_id, notices.REMOVED, str(report.pk), {"report": report.pk})
    _log(admin, report, _("Deleted the quiz.") if delete and pack else _("Closed the report."))
    if not waiting.exists():
        inbox.withdraw(notices.TO_REVIEW, "")


def _log(admin: User, report: PackReport, message: str) -> None:
    LogEntry.objects.log_actions(admin.pk, PackReport.objects.filter(pk=report.pk), CHANGE, message)


def _require_admin(user: User) -> None:
    if not user.is_admin:
        raise Forbidden(_("Only an administrator can moderate."))
