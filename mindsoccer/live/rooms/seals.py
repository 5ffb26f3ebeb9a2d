"""A sealed room's questions are also another room's, so only those who have a part in it may see them.

Whatever shows a room's view or its events asks here first. The app that opened the room says when the seal is lifted.
"""

from collections.abc import Callable

from django.core.signing import Signer
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.errors import Forbidden
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.rooms.snapshots import Snapshot

# The room's option, and the name of the signature in a projector's address.
SEALED = "sealed"
PASS = "pass"
# Given a room's id, whether its seal still holds. Filled by `hooks.py`.
KEEPERS: list[Callable[[int], bool]] = []
WHY = _("This match's questions are sealed. Only its players and its referee see them until the round is over.")


def holds(room: Snapshot) -> bool:
    return bool(room.options.get(SEALED)) and any(keeper(room.id) for keeper in KEEPERS)


def insiders(room: Snapshot) -> set[int]:
    """Empty if it was never sealed. A captain counts as a player; a coach, who may have a team elsewhere, does not."""
    if not room.options.get(SEALED):
        return set()
    players = {seat.id for seat in (*room.seats, *room.bench)} | {squad.captain for squad in room.squads}
    return players | ({room.referee} if room.referee else set())


def may_see(room: Snapshot, user_id: int | None, signature: str = "") -> bool:
    if not room.options.get(SEALED) or user_id in insiders(room):
        return True
    return bool(room.referee and constant_time_compare(signature, _signature(room))) or not holds(room)


def why(room: Snapshot) -> StrOrPromise:
    return presentation_of(room.kind).sealed_reason or WHY


def require_sight(room: Snapshot, user_id: int | None, signature: str = "") -> None:
    if not may_see(room, user_id, signature):
        raise Forbidden(why(room), code="sealed")


def projector_link(room: Snapshot) -> str:
    """The referee's, for any screen. It stops working if another referee is named."""
    return reverse("live:projector", args=[room.code], query={PASS: _signature(room)})


def _signature(room: Snapshot) -> str:
    return Signer(salt="sealed-projector").signature(f"{room.code}:{room.referee}")
