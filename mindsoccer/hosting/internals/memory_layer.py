import asyncio
import contextlib
import time
from typing import Any

from channels.layers import InMemoryChannelLayer

CLEAN_EVERY_SECONDS = 5


class InProcessLayer(InMemoryChannelLayer):
    """The stock layer scans every channel on each message, and copies a message once for each member of a group."""

    _next_clean = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_clean:
            self._next_clean = time.monotonic() + CLEAN_EVERY_SECONDS
            super()._clean_expired()

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.put(group, message)

    def put(self, group: str, message: dict[str, Any]) -> None:
        """Nothing here waits, so a sender on the event loop needs no task."""
        self._clean_expired()
        entry = (time.time() + self.expiry, message)
        for channel in self.groups.get(group, ()):
            with contextlib.suppress(asyncio.QueueFull):  # Who falls behind reads the database again.
                self.channels.setdefault(channel, asyncio.Queue(self.capacity)).put_nowait(entry)
