"""One reminder of the daily quiz, in their own evening, for those who asked for it and have not played."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.selfpaced import overview
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.days import site_today
from mindsoccer.social.models import Notification
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard

HOURS = range(18, 21)


def remind() -> None:
    day, played = site_today().isoformat(), overview.players_of_today()
    sent = Notification.objects.filter(kind=REMINDER.slug)
    # Or the bell would count one for each day.
    for entry in sent.exclude(key=day) | sent.filter(user__in=played):
        inbox.withdraw(REMINDER, entry.key, entry.user_id)
    for user in inbox.who_asked_for(inbox.DAILY).exclude(pk__in=played).exclude(pk__in=sent.values("user")):
        if timezone.localtime(clock.now(), user.zone).hour in HOURS:
            inbox.notify(user.pk, REMINDER, day, {"day": day})


def _describe(user: User, data: Data) -> EntryCard | None:
    today, url = overview.today(user), reverse("selfpaced:daily")
    if today.status == "done" or data["day"] != site_today().isoformat():
        return None
    streak = ngettext("Your streak: %(days)d day", "Your streak: %(days)d days", today.streak)
    detail = streak % {"days": today.streak} if today.streak else ""
    return EntryCard(_("Today's quiz is waiting for you."), url, "flame", detail, [EntryAction(_("Play"), url)])


REMINDER = inbox.EntryKind("daily-reminder", inbox.DAILY, _describe, push_for=timedelta(hours=3))
