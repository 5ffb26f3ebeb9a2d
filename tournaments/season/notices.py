"""What the calendar tells players, referees and organisers."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mindsoccer.social.notifications import inbox
from tournaments.models import Announcement, Match, Status, Tournament
from tournaments.notices import Data, Notice
from tournaments.wording import when


def _is_closed(match: Match) -> bool:
    return not match.is_open


def _appointment(tournament: Tournament, data: Data) -> str:
    """As it stands now, so that an old entry never gives an old date."""
    match = Match.objects.get(pk=data["match"])
    return " · ".join(filter(None, [when(match.starts_at) if match.starts_at else "", match.venue]))


def _deadline(tournament: Tournament, data: Data) -> str:
    return gettext("To be played by %(date)s.") % {"date": when(Match.objects.get(pk=data["match"]).due_at)}


def _lapse(tournament: Tournament, data: Data) -> str:
    sentence = gettext("If it has not started by %(date)s, it is cancelled.") % {"date": when(tournament.lapses_at)}
    return sentence if tournament.status == Status.OPEN else ""


def _proposal(tournament: Tournament, data: Data) -> str:
    proposed: datetime | None = Match.objects.get(pk=data["match"]).proposed_at
    return when(proposed) if proposed else ""


def _is_answered(match: Match) -> bool:
    return not match.awaits_consent


def _message(tournament: Tournament, data: Data) -> str:
    return Announcement.objects.filter(pk=data["announcement"]).values_list("text", flat=True).first() or ""


PLANNED = Notice("planned", _("The calendar has changed. Check the dates of your matches."))
MOVED = Notice("moved", _("%(match)s has a new date or venue:"), letter=True, vital=True, remark=_appointment)
DELAYED = Notice(
    "delayed",
    _("%(match)s was held up, so you have more time and nobody forfeits yet."),
    letter=True,
    vital=True,
    remark=_deadline,
    is_stale=_is_closed,
)
TOMORROW = Notice("tomorrow", _("Coming up: %(match)s,"), letter=True, remark=_appointment, is_stale=_is_closed)
SOON = Notice(
    "soon", _("About to start: %(match)s,"), letter=True, urgent=True, remark=_appointment, is_stale=_is_closed
)
PROPOSED = Notice(
    "proposed", _("Do you agree to play %(match)s sooner?"), letter=True, remark=_proposal, is_stale=_is_answered
)
DECLINED = Notice("declined", _("A captain declined the new date of %(match)s. It keeps its date."))
ON_PAPER = Notice("on_paper", _("%(match)s will be played on paper: no room opens."), is_stale=lambda m: not m.on_paper)
IN_ROOM = Notice("in_room", _("%(match)s will be played in a room after all."), is_stale=lambda m: m.on_paper)
REFEREEING = Notice("refereeing", _("You referee %(match)s."), remark=_appointment, is_stale=_is_closed)
RELIEVED = Notice("relieved", _("You no longer referee %(match)s."), is_stale=_is_closed)
NO_REFEREE = Notice(
    "no_referee", _("The referee of %(match)s cannot take it. Name another."), is_stale=lambda m: bool(m.referee_id)
)
REFEREE_LEFT = Notice("referee_left", _("A referee has stepped down. Name another for their matches."))
SHORT_PACK = Notice("short_pack", _("The sealed quiz of a coming round has too few questions. Check the calendar."))
UNSTARTED = Notice(
    "unstarted", _("Start your tournament: until then, its calendar opens no room and reminds nobody."), remark=_lapse
)
REFITTED = Notice(
    "refitted", _("Your tournament started with fewer entries than planned. Check its dates, venues and referees.")
)
CO_ORGANISER = Notice("co_organiser", _("You are now a co-organiser of this tournament."))
REFEREE = Notice("referee", _("You are now one of this tournament's referees."))
ANNOUNCED = Notice("announced", _("Message from the organisers:"), letter=True, remark=_message)


def every() -> list[Notice]:
    return [value for value in globals().values() if isinstance(value, Notice)]


def tell_all(notice: Notice, match: Match, *, key: object) -> None:
    """Both sides, and the referee."""
    for person in filter(None, [*match.people, match.referee_id]):
        notice.send(person, match.tournament, match, key=key)


def tell_organisers(notice: Notice, tournament: Tournament, match: Match | None = None, **data: Any) -> None:
    for person in tournament.organiser_ids:
        notice.send(person, tournament, match, **data)


def tell_planned(user_id: int, tournament: Tournament) -> None:
    """One entry, and one mail, for a run of changes."""
    data = {"tournament": tournament.pk, "match": None, "url": reverse("tournaments:calendar", args=[tournament.ref])}
    inbox.notify(user_id, PLANNED.kind, str(tournament.pk), data, renew=True)
