"""In-process timers for rooms' deadlines. They only make waking prompt: the sweeper makes it certain."""

import asyncio
from collections.abc import Callable

from mindsoccer import clock
from mindsoccer.realtime import loop

# A deadline further off is left to the sweeper, and nobody minds that it fires a second late.
FURTHEST_SECONDS = 15 * 60

_timers: dict[str, asyncio.TimerHandle] = {}
_retries: dict[str, asyncio.TimerHandle] = {}
_ring: Callable[[str], None] | None = None


def install(ring: Callable[[str], None]) -> None:
    global _ring
    _ring = ring


def schedule(code: str, wake_at: int | None) -> None:
    """Replaces the room's timer. Safe from any thread, and does nothing outside a server."""
    if _ring:
        loop.on_loop(lambda: _set(_timers, code, wake_at))


def try_again(code: str, at: int) -> None:
    """For a deadline that is held. The room's timer stays, since it may already be set for a later one."""
    if _ring:
        loop.on_loop(lambda: _set(_retries, code, at))


def _set(timers: dict[str, asyncio.TimerHandle], code: str, wake_at: int | None) -> None:
    if timer := timers.pop(code, None):
        timer.cancel()
    if wake_at is not None and (delay := (wake_at - clock.now_ms() + 1) / 1000) < FURTHEST_SECONDS:
        timers[code] = asyncio.get_running_loop().call_later(max(delay, 0), _fire, timers, code)


def _fire(timers: dict[str, asyncio.TimerHandle], code: str) -> None:
    del timers[code]
    if _ring:
        _ring(code)
