"""The bridge between the server's event loop and the threads that use the database."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import Error, transaction
from django.utils import translation

from mindsoccer.hosting import connections

T = TypeVar("T")
logger = logging.getLogger(__name__)

# Channels' own executor has one thread, so one slow row lock would stall every room. SQLite has one writer anyway.
_executor = ThreadPoolExecutor(1 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else 4, "database")

# Set once Daphne runs. It stays None in commands and in separate workers.
server_loop: asyncio.AbstractEventLoop | None = None


def adopt_running_loop() -> None:
    global server_loop
    server_loop = asyncio.get_running_loop()


async def in_database(work: Callable[[], T], language: str = settings.LANGUAGE_CODE) -> T:
    def run() -> T:
        connections.drop_if_severed()
        try:
            translation.activate(language)
            return work()
        except Error:
            # These threads keep their connection open, so a broken one must be dropped here.
            connections.drop()
            raise

    return await asyncio.get_running_loop().run_in_executor(_executor, run)


def broadcast(group: str, message: dict[str, Any]) -> None:
    """Sends to a group's sockets once the current transaction commits. Receivers must not change `message`."""

    def send() -> None:
        layer = get_channel_layer()
        if server_loop is None:
            async_to_sync(layer.group_send)(group, message)
        else:
            # A send from another thread would not wake the loop.
            sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, message), server_loop)
            sending.add_done_callback(_log_failure)

    transaction.on_commit(send, robust=True)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        logger.error("A broadcast was lost: %s", error)
