"""What the others may do once the referee has been gone for a minute."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live import kinds
from mindsoccer.live.rooms import absence
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.moves import require_playing
from mindsoccer.live.rooms.snapshots import Snapshot

MOST_VOLUNTEERS = 5


def deciders(room: Snapshot) -> set[int | None]:
    """The host, and the captains too unless the host is at a seat: nothing says whether one who watches is there."""
    if (seat := room.seat(room.host)) and seat.present:
        return {room.host}
    return {room.captain(side) for side in room.sides} | ({room.host} - {None, room.referee})


def carry_on(code: str, user: User) -> None:
    """Play resumes on the judge's verdicts. The referee keeps the role, and has it again if they come back."""
    with _without_referee(code) as change:
        _require_decider(change, user)
        if change.kind.waits_for_referee(change.room.state):
            change.apply(kinds.CARRY_ON)


def volunteer(code: str, user: User) -> None:
    """Spectators are otherwise unknown to a room, so this is how the host can come to name one."""
    with _without_referee(code) as change:
        _require_eligible(change, user.pk)
        if user.pk not in change.room.volunteers:
            change.update(volunteers=[*change.room.volunteers, user.pk][-MOST_VOLUNTEERS:])


def replace(code: str, user: User, player: int) -> None:
    """With a volunteer, or with the host, if they only watch."""
    with _without_referee(code) as change:
        _require_decider(change, user)
        _require_eligible(change, player)
        if player != user.pk and player not in change.room.volunteers:
            raise Refused(_("This person has not offered to referee."))
        change.set_referee(player)
        change.apply(kinds.NEW_REFEREE)


@contextmanager
def _without_referee(code: str) -> Iterator[Change]:
    with changing(code) as change:
        require_playing(change)
        if not absence.referee_is_gone(change.room, change.now):
            raise Refused(_("This is possible only once the referee has been gone for a minute."), code="too_early")
        yield change


def _require_decider(change: Change, user: User) -> None:
    if user.pk not in deciders(change.snapshot()):
        raise Forbidden(_("Only the host can do this."))


def _require_eligible(change: Change, player: int) -> None:
    if change.room.host_id is None:
        raise Forbidden(_("The referee of this game cannot be replaced."))
    if change.player(player) or change.snapshot().squads_run_by(player):
        raise Refused(_("The referee sees the answers, so a player cannot take the role during the game."))
    if player in change.room.barred:
        raise Forbidden(_("The host has removed you from this game."))
