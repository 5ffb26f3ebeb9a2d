"""A deadline passes only once every move that arrived before it has been played, in whichever process it waits.

A process knows its own waiting moves. It tells the others through the room's `heard_until`, when they ask.
"""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.hosting import prepared
from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.models import Pulse, Room, Seat
from mindsoccer.live.runtime import heartbeat, timers
from mindsoccer.realtime import arrivals
from mindsoccer.realtime.loop import broadcast

DUE = "room.due"
TRY_AGAIN_MS = 25


class NotYet(Refused):
    """For a move that arrived after a deadline which is still held. Nothing was played, so try again."""

    def __init__(self) -> None:
        super().__init__(_("Something went wrong on our side. Try again in a moment."), code="not_yet")


def heard_until(room: Room, seats: Sequence[Seat], due: int, until: int, group: str) -> int:
    """How far towards `until` the locked room's time may run. If that is short of `due`, it will be woken again."""
    own = arrivals.played_until(room.code, until)
    others = {process: room.heard_until.get(process, 0) for process in _other_processes(room, seats)}
    awaited = [process for process, heard in others.items() if heard < due]
    if own < due:
        transaction.on_commit(partial(timers.try_again, room.code, clock.now_ms() + TRY_AGAIN_MS))
    elif awaited:
        if room.heard_until.get(heartbeat.PROCESS, 0) < due:
            room.heard_until = {**others, heartbeat.PROCESS: own}
            prepared.update(room, ["heard_until"])
        # If this is lost, their sweepers find the room overdue.
        broadcast(group, {"type": DUE, "processes": awaited, "at": due})
    return min([own, *others.values()])


def _other_processes(room: Room, seats: Sequence[Seat]) -> list[str]:
    """The living ones through which a move may come."""
    crowd = crowd_of(room.kind)
    connections = [room.referee_connection, *(seat.connection for seat in seats)]
    processes = {*(each.partition(":")[0] for each in connections), *(crowd.processes(room) if crowd else ())}
    if not (processes := processes - {"", heartbeat.PROCESS}):
        return []
    living = Pulse.objects.filter(process__in=processes, at__gte=clock.now() - heartbeat.DEAD_AFTER)
    return list(living.values_list("process", flat=True))
