"""Whether this process keeps up, judged by how much of its time moves take, and how long its sockets' work waits."""

import math

from mindsoccer.monitoring import instruments

LATE_SECONDS: float = 0.3
# A burst, or one slow write, is over by then.
SATURATED_AFTER_SECONDS = 2
# Time to work the queue off, before new rooms refill it.
RECOVERY_SECONDS = 3
# Waits grow only once it is too late: the lobbies that are open by then still start. The share of time in which a move
# is waiting or being played warns sooner. It is a mean over about this long, so that no burst counts.
MOST_BUSY: float = 0.8
BUSY_OVER_SECONDS = 5


class Backlog:
    """Times are by the monotonic clock, in seconds."""

    def __init__(self) -> None:
        self.late_since: float | None = None
        self.saturated_at = -math.inf
        self.busy, self.has_moves, self.noted_at = 0.0, False, 0.0

    def note_moves(self, now: float, *, has_moves: bool) -> None:
        self.busy, self.has_moves, self.noted_at = self._busy_at(now), has_moves, now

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
        return now - self.saturated_at < RECOVERY_SECONDS or self._busy_at(now) > MOST_BUSY

    def _busy_at(self, now: float) -> float:
        kept = math.exp(min(self.noted_at - now, 0) / BUSY_OVER_SECONDS)
        return kept * self.busy + (1 - kept) * self.has_moves


of_process = Backlog()
