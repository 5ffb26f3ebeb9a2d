"""Whether this process keeps up, judged by how long its sockets' work waits for a database thread."""

import math

from mindsoccer.monitoring import instruments

LATE_SECONDS: float = 0.3
# A burst, or one slow write, is over by then.
SATURATED_AFTER_SECONDS = 2
# Time to work the queue off, before new rooms refill it.
RECOVERY_SECONDS = 3


class Backlog:
    """Times are by the monotonic clock, in seconds."""

    def __init__(self) -> None:
        self.late_since: float | None = None
        self.saturated_at = -math.inf

    def note_start(self, queued_at: float, now: float, *, urgent: bool = False) -> None:
        instruments.DATABASE_WAITS.observe(now - queued_at)
        if now - queued_at <= LATE_SECONDS:
            # An urgent job has jumped the queue, so its short wait proves nothing.
            if not urgent:
                self.late_since = None
        elif (since := self.late_since) is None:
            self.late_since = now
        elif now - since >= SATURATED_AFTER_SECONDS:
            self.saturated_at = now

    def is_saturated(self, now: float) -> bool:
        return now - self.saturated_at < RECOVERY_SECONDS


of_process = Backlog()
