"""Calls that are made every second. They share timers, since waking costs the process more than most of them do."""

import asyncio
from collections.abc import Awaitable, Callable

Call = Callable[[], Awaitable[None]]

# Few enough that a move never waits long behind them.
CALLS_A_TIMER = 50


class _Timer:
    def __init__(self) -> None:
        self.calls: dict[asyncio.Future[None], Call] = {}
        self.task = asyncio.create_task(self._run())

    def has_room(self) -> bool:
        return len(self.calls) < CALLS_A_TIMER and self.task.get_loop() is asyncio.get_running_loop()

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(1)
            for end, call in list(self.calls.items()):
                try:
                    if not end.done():
                        await call()
                except Exception as error:
                    end.set_exception(error)


_timers: list[_Timer] = []


async def every_second(call: Call) -> None:
    """Until this is cancelled, or `call` raises. It must not wait, or it would hold up the others."""
    if (timer := next(filter(_Timer.has_room, _timers), None)) is None:
        _timers.append(timer := _Timer())
    timer.calls[end := asyncio.get_running_loop().create_future()] = call
    try:
        await end
    finally:
        del timer.calls[end]
        if not timer.calls:
            _timers.remove(timer)
            timer.task.cancel()
