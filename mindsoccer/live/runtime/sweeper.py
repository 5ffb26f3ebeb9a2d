"""The loop that each server process runs: beat, free dead processes' seats, and wake the rooms that are overdue."""

import asyncio
import logging
from datetime import timedelta
from functools import partial

from django.db import OperationalError

from mindsoccer import clock
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import presence
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.live.runtime import heartbeat, thinking, timers
from mindsoccer.realtime.loop import in_database

logger = logging.getLogger(__name__)

POSTPONE_BY = timedelta(seconds=30)
ROOMS_A_SWEEP = 500
# Until then a room is left to the timer of the process that last changed it, or every process would wake every room.
OVERDUE_AFTER_MS = 250

_due = Prepared(lambda by: Room.objects.filter(wake_at__lte=by).defer("state").order_by("wake_at")[:ROOMS_A_SWEEP])
_waking: dict[str, asyncio.Task[None]] = {}


def wake(code: str) -> Snapshot | None:
    """Settles a room's deadlines, and returns it if it now has to think."""
    try:
        with changing(code) as change:
            if change.is_held:
                return None
            if not change.touched and thinking.is_due(room := change.snapshot()):
                return room
            # Nothing was due, so the column is stale, as after a postponement.
            if change.room.wake_at and clock.to_ms(change.room.wake_at) <= change.now:
                change.update()
    except OperationalError:
        raise  # The database's fault, not the room's: the next sweep finds it again.
    except Exception as error:
        _postpone(code, error)
    return None


def sweep() -> list[tuple[str, int]]:
    """Returns the rooms that no timer has woken in time."""
    heartbeat.beat()
    for process in heartbeat.dead_processes():
        presence.free_seats_of(process)
    presence.finish_departures()
    horizon = clock.to_datetime(clock.now_ms() - OVERDUE_AFTER_MS)
    return [(room.code, clock.to_ms(room.wake_at)) for room in _due(horizon) if room.wake_at]


async def run() -> None:
    timers.install(_ring)
    while True:
        try:
            for code, _due in await in_database(sweep, urgent=True):
                if code not in _waking:
                    _ring(code)
        except Exception:
            logger.exception("The sweep failed")
        await asyncio.sleep(heartbeat.BEAT_EVERY_MS / 1000)


def _ring(code: str) -> None:
    task = _waking[code] = asyncio.create_task(_wake_and_think(code))
    task.add_done_callback(lambda _: _waking.pop(code, None))


async def _wake_and_think(code: str) -> None:
    try:
        if room := await in_database(lambda: wake(code), urgent=True):
            await thinking.think_aside(room)
    except OperationalError as error:
        logger.warning("Room %s waits for the database: %s", code, error)
    except Exception as error:
        await in_database(partial(_postpone, code, error))


def _postpone(code: str, error: Exception) -> None:
    """A room that fails is put off, so that it cannot jam the others."""
    logger.error("Room %s failed to wake, and is postponed", code, exc_info=error)
    Room.objects.filter(code=code).update(wake_at=clock.now() + POSTPONE_BY)
