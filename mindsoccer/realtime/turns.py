"""Requests take turns. Each has a thread of its own, and a crowd of those would leave moves no share of the process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

# SQLite has one writer. With PostgreSQL, one request can run while another waits for its rows.
AT_ONCE = 1 if settings.ON_SQLITE else 3
# A request that takes longer goes on without its turn, so it holds up nobody.
LONGEST_TURN_SECONDS = 0.25
# How paths end. Whoever watches the site must hear from it when it is busy, and a move sent by request has a deadline.
NEVER_WAIT = ("/healthz", "/metrics", "/moves")


class Turns:
    def __init__(self, at_once: int) -> None:
        self.at_once = at_once
        self.waiting: set[int] = set()
        # When each thread's turn began, the oldest first.
        self.running: dict[int, float] = {}
        # Held by the first in line, so that the others sleep until they are.
        self._line = threading.Lock()
        self._changed = threading.Condition()

    def take(self) -> None:
        self.waiting.add(thread := threading.get_ident())
        with self._line, self._changed:
            if len(self.running) >= self.at_once:
                oldest, began_at = next(iter(self.running.items()))
                left = began_at + LONGEST_TURN_SECONDS - time.monotonic()
                if not self._changed.wait_for(lambda: len(self.running) < self.at_once, left):
                    del self.running[oldest]
            self.running[thread] = time.monotonic()
            self.waiting.remove(thread)
            self._changed.notify_all()

    def leave(self) -> bool:
        """Returns whether this thread had a turn."""
        with self._changed:
            self._changed.notify_all()
            return self.running.pop(threading.get_ident(), None) is not None

    def wait_for_the_line(self, seconds: float) -> None:
        """For a job, which takes no turn."""
        with self._changed:
            self._changed.wait_for(lambda: not self.waiting, seconds)


class _Thread(threading.local):
    """One that serves neither runs a job."""

    serves_a_request = False
    serves_sockets = False
    # Having waited for moves, it does not wait again before then.
    runs_until = 0.0


requests = Turns(AT_ONCE)
this_thread = _Thread()


@contextmanager
def aside() -> Iterator[None]:
    """For a request that waits for something else, and then queues again."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        # Back to the pool, which a crowd that waits would empty.
        connection.close()
    had_one = requests.leave()
    try:
        yield
    finally:
        if had_one:
            requests.take()


def queue_again() -> None:
    """Between the transactions of a long request. SQLite has no queue for its lock, so others would never get it."""
    requests.leave()
    requests.take()


@contextmanager
def serving(path: str) -> Iterator[None]:
    if not path.endswith(NEVER_WAIT):
        requests.take()
    this_thread.serves_a_request = True
    try:
        yield
    finally:
        this_thread.serves_a_request = False
        requests.leave()
