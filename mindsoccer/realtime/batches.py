"""Many small writes from sockets, made in few transactions."""

import asyncio
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from mindsoccer.realtime.loop import in_database

T = TypeVar("T")
R = TypeVar("R")

GAP_SECONDS = 0.04


class Batches(Generic[T, R]):
    """A lone item goes at once, and those that follow it closely go together. `work` returns a result for each."""

    def __init__(self, work: Callable[[list[T]], Sequence[R]]) -> None:
        self.work = work
        self.waiting: list[tuple[T, asyncio.Future[R]]] = []
        self.sent_at = -math.inf
        self.running: set[asyncio.Task[None]] = set()

    async def add(self, item: T) -> R:
        loop = asyncio.get_running_loop()
        if not self.waiting:
            loop.call_at(max(self.sent_at + GAP_SECONDS, loop.time()), self._send)
        done: asyncio.Future[R] = loop.create_future()
        self.waiting.append((item, done))
        return await done

    def _send(self) -> None:
        """Without waiting for the last batch, which would add its time to that of each item."""
        batch, self.waiting, self.sent_at = self.waiting, [], asyncio.get_running_loop().time()
        self.running.add(task := asyncio.create_task(self._run(batch)))
        task.add_done_callback(self.running.discard)

    async def _run(self, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            results = await in_database(partial(self.work, [item for item, _ in batch]), urgent=True)
        except Exception as error:
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                if not done.cancelled():
                    done.set_result(result)
