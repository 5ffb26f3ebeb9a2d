"""The bridge between the server's event loop and the threads that use the database."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import Error, transaction
from django.utils import translation

from mindsoccer.hosting import connections
from mindsoccer.hosting.internals.memory_layer import InProcessLayer
from mindsoccer.realtime import backlog, priority, turns

T = TypeVar("T")
Errand = Callable[[], object]
logger = logging.getLogger(__name__)

# Channels' own executor has one thread, so one slow row lock would stall every room. SQLite has one writer anyway.
_executor = ThreadPoolExecutor(1 if settings.ON_SQLITE else 4, "database")
# A thread that comes free takes the oldest urgent job, or else the oldest of the others.
# Those that have waited this long get every other turn, or a process full of moves would let nobody in.
OVERDUE_SECONDS = 0.5
_urgent: deque[tuple[float, Errand]] = deque()
_ordinary: deque[tuple[float, Errand]] = deque()
_taking = threading.Lock()
_last_was_urgent = False

# Set once Daphne runs. It stays None in commands and in separate workers.
server_loop: asyncio.AbstractEventLoop | None = None
_sending: set[asyncio.Task[None]] = set()


class _Job(threading.local):
    errands: list[Errand] | None = None


_job = _Job()


def adopt_running_loop() -> None:
    global server_loop
    server_loop = asyncio.get_running_loop()


async def in_database(work: Callable[[], T], language: str = settings.LANGUAGE_CODE, *, urgent: bool = False) -> T:
    """`urgent` is for moves, deadlines, and showing them to players."""
    loop = asyncio.get_running_loop()
    done: asyncio.Future[T] = loop.create_future()
    queued_at = time.monotonic()

    def run() -> None:
        backlog.of_process.note_start(queued_at, time.monotonic(), urgent=urgent)
        errands = _job.errands = []
        try:
            connections.drop_if_severed()
            translation.activate(language)
            settle = partial(done.set_result, work())
        except Exception as error:
            settle = partial(done.set_exception, error)
            if isinstance(error, Error):
                # These threads keep their connection open, so a broken one must be dropped here.
                with suppress(Error):
                    connections.drop()
        _job.errands = None
        if urgent:
            priority.moves.release()
            backlog.of_process.note_moves(time.monotonic(), has_moves=priority.moves.claims > 0)
        loop.call_soon_threadsafe(finish, errands, settle)

    def finish(errands: list[Errand], settle: Errand) -> None:
        for errand in errands:
            try:
                errand()
            except Exception:
                logger.exception("An errand of a database job failed")
        if not done.cancelled():
            settle()

    if urgent:
        priority.moves.claim()
        backlog.of_process.note_moves(queued_at, has_moves=True)
    (_urgent if urgent else _ordinary).append((queued_at, run))
    _executor.submit(_run_next)
    return await done


def _run_next() -> None:
    global _last_was_urgent
    turns.this_thread.serves_sockets = True
    with _taking:
        is_owed = _last_was_urgent and _ordinary and time.monotonic() - _ordinary[0][0] > OVERDUE_SECONDS
        _last_was_urgent = bool(_urgent) and not is_owed
        _queued_at, job = (_urgent if _last_was_urgent else _ordinary).popleft()
    job()


def is_database_job() -> bool:
    return _job.errands is not None


def on_loop(errand: Errand) -> None:
    """From any thread. Waking the loop is dear, so the errands of a database job go together, when it ends."""
    if _job.errands is not None:
        _job.errands.append(errand)
    elif server_loop:
        server_loop.call_soon_threadsafe(errand)


def broadcast(group: str, message: dict[str, Any]) -> None:
    """Sends to a group's sockets once the current transaction commits. Receivers must not change `message`."""

    def send() -> None:
        if server_loop:
            on_loop(partial(_start_sending, group, message))
        # A command without Redis would start an event loop to tell nobody.
        elif not isinstance(layer := get_channel_layer(), InProcessLayer) or group in layer.groups:
            async_to_sync(layer.group_send)(group, message)

    transaction.on_commit(send, robust=True)


def _start_sending(group: str, message: dict[str, Any]) -> None:
    if isinstance(layer := get_channel_layer(), InProcessLayer):
        layer.put(group, message)
        return
    sending = asyncio.create_task(layer.group_send(group, message))
    _sending.add(sending)
    sending.add_done_callback(_sent)


def _sent(sending: asyncio.Task[None]) -> None:
    _sending.discard(sending)
    if not sending.cancelled() and (error := sending.exception()):
        logger.error("A broadcast was lost: %s", error)
