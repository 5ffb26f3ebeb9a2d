"""For a job that holds millions of objects. Every thread stops while Python goes over them, or frees them at once."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

NEVER = 2**30

_changing = threading.Lock()
# The thresholds as each job found them. The last job to end puts the first back.
_found: list[tuple[int, int, int]] = []


@contextmanager
def no_full_collection() -> Iterator[None]:
    """Young objects are still collected. Older cycles wait until the last such job has ended."""
    with _changing:
        _found.append(thresholds := gc.get_threshold())
        gc.set_threshold(*thresholds[:2], NEVER)
    try:
        yield
    finally:
        with _changing:
            gc.set_threshold(*_found.pop())


def drain(*lists: list[Any]) -> None:
    """Frees their items one by one, so that other threads run in between."""
    for items in lists:
        while items:
            items.pop()
