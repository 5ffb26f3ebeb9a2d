"""Moves go first. Pages and jobs share the interpreter and SQLite's one write lock with them, so they step aside."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from mindsoccer.realtime import turns
from mindsoccer.realtime.turns import this_thread

T = TypeVar("T")

# So that a process that is full of moves still serves pages, a wait ends, and earns a part of its length to run.
LONGEST_WAIT_SECONDS = 0.2
EARNED = 0.25
LONGEST_WAIT_OF_A_JOB_SECONDS = 2
# How long a busy thread keeps the interpreter from another. A move needs it back after each statement.
SWITCH_SECONDS = 0.001


class RightOfWay:
    def __init__(self) -> None:
        self.claims = 0
        self.changed = threading.Condition()

    def claim(self) -> None:
        with self.changed:
            self.claims += 1

    def release(self) -> None:
        with self.changed:
            self.claims -= 1
            if not self.claims:
                self.changed.notify_all()

    def wait(self) -> None:
        with self.changed:
            self.changed.wait_for(lambda: not self.claims, LONGEST_WAIT_SECONDS)


moves = RightOfWay()


def give_way() -> None:
    """Waits for moves, and a job for the requests in line too. Never in a transaction, whose locks they may need."""
    is_behind_requests = turns.requests.waiting and not this_thread.serves_a_request
    if not (moves.claims or is_behind_requests) or this_thread.serves_sockets or connection.in_atomic_block:
        return
    if (began_at := time.monotonic()) >= this_thread.runs_until:
        if is_behind_requests:
            turns.requests.wait_for_the_line(LONGEST_WAIT_OF_A_JOB_SECONDS)
        moves.wait()
        now = time.monotonic()
        this_thread.runs_until = now + EARNED * min(now - began_at, LONGEST_WAIT_SECONDS)


def give_way_at_each_statement(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Hears of each new connection. SQLite's `BEGIN` is a statement too, so a move gets the write lock first."""
    if not this_thread.serves_sockets and _after_moves not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _after_moves)


def with_pauses(slices: Iterable[T]) -> Iterator[T]:
    """For a long job with a transaction for each slice, which may run in another process than the moves.

    SQLite has no queue for its write lock: those who wait try again now and then. So it is left free half the time.
    """
    for each in slices:
        began_at = time.monotonic()
        yield each
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(min(time.monotonic() - began_at, LONGEST_WAIT_SECONDS))


def _after_moves(execute: Callable[..., T], *statement: Any) -> T:
    give_way()
    return execute(*statement)
