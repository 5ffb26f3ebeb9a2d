"""What a kind adds when its players are too many for seats."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse

from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import kind_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.snapshots import SeatView, Snapshot

if TYPE_CHECKING:
    from mindsoccer.live.rooms.changes import Change
    from mindsoccer.live.sockets.gatherings import Gathering


class Crowd(ABC):
    """A fourth part of a `Kind`, whose shape then has no side. It keeps its own players, and serves them itself.

    The room keeps its code, state, events, deadlines and outages, and the usual routes.
    """

    @abstractmethod
    def admit(self, change: "Change", user: User, side: str) -> None:
        """In place of taking a seat. The room is locked, and need not change."""

    @abstractmethod
    def players(self, room: Snapshot, user_id: int | None) -> list[SeatView]:
        """Those whom the API lists to this caller as the room's seats."""

    @abstractmethod
    def page(self, request: HttpRequest, code: str, *, projector: bool) -> HttpResponse: ...

    @abstractmethod
    def gathering(self, code: str, channel: str) -> "Gathering[Any]":
        """What serves the room's sockets in this process."""

    def processes(self, room: Room) -> Iterable[str]:
        """Those to which its players are connected. A deadline waits for their moves."""
        return ()


def crowd_of(slug: str) -> Crowd | None:
    kind = kind_of(slug)
    return kind if isinstance(kind, Crowd) else None
