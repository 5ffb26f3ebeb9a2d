"""Work that waits for another machine, done on a thread of its own so that nothing else waits with it."""

import logging
import threading
from collections.abc import Callable

from django.db import connections

logger = logging.getLogger(__name__)


class Lane:
    """Makes its calls one by one, in order. The process may end before they are made, so each must be repeatable."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._waiting: dict[tuple[Callable[..., object], tuple[object, ...]], None] = {}
        self._state = threading.Condition()
        self._busy = False

    def add(self, call: Callable[..., object], *arguments: object) -> None:
        """A call that is already waiting is not added again, so a silent neighbour makes nothing pile up."""
        with self._state:
            self._waiting[call, arguments] = None
            if not self._busy:
                # An executor's thread would keep Ctrl+C waiting for that neighbour.
                threading.Thread(target=self._run, name=self.name, daemon=True).start()
                self._busy = True

    def wait(self, seconds: float) -> bool:
        """Returns whether every call has been made."""
        with self._state:
            return self._state.wait_for(lambda: not self._busy, seconds)

    def _run(self) -> None:
        while True:
            with self._state:
                if not self._waiting:
                    self._busy = False
                    self._state.notify_all()
                    return
                call, arguments = first = next(iter(self._waiting))
                del self._waiting[first]
            try:
                try:
                    call(*arguments)
                finally:
                    connections.close_all()
            except Exception:
                logger.exception("%s failed", self.name)
