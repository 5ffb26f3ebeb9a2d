"""What people are told of places, check-in and rosters."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from tournaments.models import Tournament
from tournaments.notices import Data, Notice
from tournaments.wording import when


def _team(tournament: Tournament, data: Data) -> str:
    entry = tournament.registrations.filter(pk=data["entry"]).first()
    return gettext("Team: %(team)s.") % {"team": entry} if entry else ""


def _player(tournament: Tournament, data: Data) -> str:
    player = User.objects.filter(pk=data["member"]).first()
    return gettext("Player: %(name)s.") % {"name": player} if player else ""


def _deadline(tournament: Tournament, data: Data) -> str:
    offer = tournament.reservations.holding().filter(pk=data["reservation"]).select_related("user").first()
    if not offer or not offer.held_until:
        return gettext("This offer is over.")
    with timezone.override(offer.user.zone):
        return gettext("Take it by %(date)s, and before the tournament starts.") % {"date": when(offer.held_until)}


def _vital(name: str, text: Any, **options: Any) -> Notice:
    return Notice(name, text, letter=True, vital=True, **options)


OFFERED = _vital("offered", _("A place is free, and it is held for you."), remark=_deadline)
OFFER_LAPSED = Notice("offer_lapsed", _("You did not take your place in time, and have left the waiting list."))
CANNOT_PAY = _vital(
    "cannot_pay", _("A place came free, but your wallet could not pay the entry fee, so your turn was skipped.")
)
CANNOT_ENTER = Notice(
    "cannot_enter", _("A place came free, but your turn was skipped. Open the tournament to see what to change.")
)
NO_PLACE = Notice("no_place", _("The waiting list is closed: no place came free for you. You paid nothing."))
CHECK_IN = _vital(
    "check_in", _("Check-in is open. Confirm that you will play, before the tournament starts."), urgent=True
)
ABSENT = _vital("absent", _("You did not check in, so you have lost your place. Any entry fee is refunded."))
CANNOT_START = Notice(
    "cannot_start", _("Too few have checked in for the tournament to start by itself. You can start it, or wait.")
)
ON_ROSTER = Notice("on_roster", _("You are on the roster of a team in this tournament."), remark=_team)
OFF_ROSTER = Notice("off_roster", _("You are no longer in this tournament."))
LEFT_OFF = Notice(
    "left_off", _("A member of your team cannot be on its roster here. Open the tournament to see why."), remark=_player
)
ROSTER_SHORT = Notice("roster_short", _("Your roster is now too short for this tournament. Add a player."))
TO_APPROVE = Notice("to_approve", _("A team has changed its roster, which needs your consent."), remark=_team)
APPROVED = Notice("approved", _("The organiser has accepted your new roster."))
NEW_CAPTAIN = Notice("new_captain", _("As captain, you now answer for your team in this tournament."), remark=_team)


def every() -> list[Notice]:
    return [value for value in globals().values() if isinstance(value, Notice)]
