import secrets
import statistics
from collections import deque

PINGS_KEPT = 9
# No game credits more, and the bound keeps a silent client's figure small.
MOST_MS = 1000
WORTH_SAVING_MS = 5
# Or a busy server, whose own delays move every figure, would make itself busier by saving them.
SAVE_EVERY_MS = 10_000


class LagMeter:
    """A connection's round trip: the median of its last pings."""

    def __init__(self) -> None:
        self.samples: deque[int] = deque(maxlen=PINGS_KEPT)
        self.awaited = ""
        self.sent_at = 0
        self.saved = self.saved_at = 0

    def ping(self, now: int) -> str:
        self.awaited, self.sent_at = secrets.token_hex(4), now
        return self.awaited

    def pong(self, token: object, now: int) -> None:
        if self.awaited and token == self.awaited:
            self.samples.append(min(max(now - self.sent_at, 0), MOST_MS))
            self.awaited = ""

    @property
    def is_settled(self) -> bool:
        return len(self.samples) == PINGS_KEPT

    @property
    def round_trip(self) -> int:
        return round(statistics.median(self.samples)) if self.samples else 0

    def to_save(self, now: int) -> int | None:
        """The round trip, if it is time to store a new one. The first few are unsteady, so they do not wait."""
        too_soon = self.is_settled and now < self.saved_at + SAVE_EVERY_MS
        if too_soon or abs(self.round_trip - self.saved) < WORTH_SAVING_MS:
            return None
        self.saved, self.saved_at = self.round_trip, now
        return self.saved
