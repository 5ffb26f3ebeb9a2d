"""The loop that each server process runs: beat, free dead processes' seats, and wake the rooms that are due."""

import asyncio
import logging
from datetime import timedelta

from mindsoccer import clock
from mindsoccer.live import presence, pulse, timers
from mindsoccer.live.changes import changing
from mindsoccer.live.models import Room
from mindsoccer.realtime.loop import in_database

logger = logging.getLogger(__name__)

POSTPONE_BY = timedelta(seconds=30)
ROOMS_A_SWEEP = 500

_waking: dict[str, asyncio.Task[None]] = {}


def wake(code: str) -> None:
    """Settles a room's deadlines. One that fails is put off, so that it cannot jam the others."""
    try:
        with changing(code) as change:
            # Nothing was due, so the column is stale, as after a postponement.
            if change.room.wake_at and clock.to_ms(change.room.wake_at) <= change.now:
                change.update()
    except Exception:
        logger.exception("Room %s failed to wake, and is postponed", code)
        Room.objects.filter(code=code).update(wake_at=clock.now() + POSTPONE_BY)


def sweep() -> list[tuple[str, int]]:
    """Returns the rooms that are due before the next sweep."""
    pulse.beat()
    for process in pulse.dead_processes():
        presence.free_seats_of(process)
    horizon = clock.to_datetime(clock.now_ms() + pulse.BEAT_EVERY_MS)
    due = Room.objects.filter(wake_at__lte=horizon).order_by("wake_at").values_list("code", "wake_at")
    return [(code, clock.to_ms(wake_at)) for code, wake_at in due[:ROOMS_A_SWEEP] if wake_at]


async def run() -> None:
    timers.install(_ring)
    while True:
        try:
            for code, wake_at in await in_database(sweep):
                if code not in _waking:
                    timers.schedule(code, wake_at)
        except Exception:
            logger.exception("The sweep failed")
        await asyncio.sleep(pulse.BEAT_EVERY_MS / 1000)


def _ring(code: str) -> None:
    task = _waking[code] = asyncio.create_task(in_database(lambda: wake(code)))
    task.add_done_callback(lambda _: _waking.pop(code, None))
