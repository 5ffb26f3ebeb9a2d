"""What five-day tournaments tell their players' inboxes."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard
from wordgame.models import Tournament


def announce_day(tournament: Tournament, day: int, *, but: int | None = None) -> None:
    tournament.announced_day = day
    tournament.save()
    for entry in tournament.entries.filter(joined=True):
        if entry.user_id != but and not entry.attempts.filter(day=day).exists():
            data = {"tournament": tournament.pk, "day": day}
            inbox.notify(entry.user_id, NEW_DAY, str(tournament.pk), data, renew=True)


def announce_cancellation(tournament: Tournament) -> None:
    """To those who had joined. An invitation simply leaves the inbox."""
    for entry in tournament.entries.filter(joined=True).exclude(user=tournament.creator_id):
        inbox.notify(entry.user_id, CANCELLED, str(tournament.pk), {"creator": tournament.creator_id})


def _card(data: Data, text: str, *actions: EntryAction) -> EntryCard | None:
    tournament = Tournament.objects.filter(pk=data["tournament"]).select_related("creator").first()
    return (
        EntryCard(text, tournament.get_absolute_url(), "calendar-days", str(tournament), actions)
        if tournament
        else None
    )


def _describe_invitation(user: User, data: Data) -> EntryCard | None:
    accept, decline = (
        reverse("wordgame:tournament-act", args=[data["tournament"], verb]) for verb in ("accept", "leave")
    )
    actions = EntryAction(_("Accept"), accept, post=True), EntryAction(_("Decline"), decline, post=True)
    return _card(data, _("You are invited to a five-day word tournament."), *actions)


def _describe_day(user: User, data: Data) -> EntryCard | None:
    return _card(data, _("Day %(day)d of 5: your game is ready.") % data)


def _describe_end(user: User, data: Data) -> EntryCard | None:
    if data["coins"]:
        return _card(data, _("You won the tournament, and %(coins)d coins!") % data)
    return _card(data, _("The tournament is over. Your place: %(place)d.") % data)


def _describe_cancellation(user: User, data: Data) -> EntryCard:
    text = _("%(name)s has cancelled their five-day word tournament.")
    creator = User.objects.get(pk=data["creator"])
    return EntryCard(text % {"name": creator.name}, reverse("wordgame:home") + "#five-days", "calendar-days")


INVITED = inbox.EntryKind("five-days-invited", inbox.CHALLENGES, _describe_invitation, push_for=timedelta(hours=12))
NEW_DAY = inbox.EntryKind("five-days-day", inbox.TOURNAMENTS, _describe_day)
ENDED = inbox.EntryKind("five-days-ended", inbox.TOURNAMENTS, _describe_end)
CANCELLED = inbox.EntryKind("five-days-cancelled", inbox.TOURNAMENTS, _describe_cancellation)
