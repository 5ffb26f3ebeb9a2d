"""The moves that have reached this process and are not played yet. No deadline may pass in front of them."""

import threading
from dataclasses import dataclass

from mindsoccer import clock


@dataclass(frozen=True, eq=False)
class Arrival:
    # The code of a room, or "" for a frame that no deadline waits for.
    room: str
    at: int


# Stamping and listing are one step, or a deadline could slip between them.
_lock = threading.Lock()
_waiting: dict[str, set[Arrival]] = {}


def note(room: str) -> Arrival:
    with _lock:
        arrival = Arrival(room, clock.now_ms())
        if room:
            _waiting.setdefault(room, set()).add(arrival)
    return arrival


def forget(arrival: Arrival) -> None:
    """Once it is committed, refused or given up."""
    with _lock:
        if waiting := _waiting.get(arrival.room):
            waiting.discard(arrival)
            if not waiting:
                del _waiting[arrival.room]


def count(room: str) -> int:
    """A move that is being played is among them."""
    return len(_waiting.get(room, ()))


def played_until(room: str, moment: int) -> int:
    """`moment`, or the arrival of the room's oldest waiting move if that is sooner."""
    with _lock:
        return min([moment, *(arrival.at for arrival in _waiting.get(room, ()))])
