from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.packs.access import editable_packs
from games.packs.models import PackReport
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryCard


def _describe_naming(user: User, data: Data) -> EntryCard | None:
    if not (pack := editable_packs(user).filter(pk=data["pack"]).first()):
        return None
    text = _("%(name)s has made you a co-author of “%(quiz)s”.") % {"name": pack.owner.name, "quiz": pack}
    return EntryCard(text, pack.get_absolute_url(), "notebook-pen")


def _describe_queue(user: User, data: Data) -> EntryCard | None:
    count = PackReport.objects.filter(settled_at=None).count()
    text = ngettext("%(count)d reported quiz to review.", "%(count)d reported quizzes to review.", count)
    url = reverse("admin:packs_packreport_changelist") + "?waiting=yes"
    return EntryCard(text % {"count": count}, url, "flag") if count and user.is_admin else None


def _describe_removal(user: User, data: Data) -> EntryCard | None:
    if not (report := PackReport.objects.filter(pk=data["report"]).first()):
        return None
    return EntryCard(_("Your quiz “%(quiz)s” was reported, and an administrator deleted it.") % {"quiz": report.name})


CO_AUTHOR = inbox.EntryKind("co-author", inbox.CHALLENGES, _describe_naming)
TO_REVIEW = inbox.EntryKind("reported-packs", inbox.REPLIES, _describe_queue, mail_after=None)
REMOVED = inbox.EntryKind("pack-removed", inbox.REPLIES, _describe_removal)
