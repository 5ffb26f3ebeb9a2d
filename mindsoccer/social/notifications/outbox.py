"""The queue behind mail and web push: each due row goes to one sender, and is tried again if that fails."""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import QuerySet

from mindsoccer import clock
from mindsoccer.celery import soon
from mindsoccer.social.models import Outgoing

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Outgoing)
# A sender that dies while it holds a row gives it up after this long.
LEASE = timedelta(minutes=5)


def due(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.filter(status=Outgoing.Status.WAITING, due_at__lte=clock.now())


def deliver_next(rows: QuerySet[Row], send: Callable[[Row], bool], retry_after_minutes: Sequence[int]) -> bool:
    """Returns False if nothing is due. `send` returns False for what is no longer of use, and raises if it fails."""
    row = due(rows).order_by("due_at", "pk").first()
    if row is None:
        return False
    waiting = rows.filter(pk=row.pk, status=Outgoing.Status.WAITING)
    claim = {"due_at": clock.now() + LEASE, "attempts": row.attempts + 1, **row.freed_when_claimed()}
    # Of several senders, one wins this update.
    if waiting.filter(attempts=row.attempts).update(**claim):
        waiting.update(**_attempt(row, send, retry_after_minutes))
    return True


def wake(task: str) -> None:
    """Runs a task of `mindsoccer.social.tasks` once the transaction commits, rather than at its next turn."""
    soon(f"mindsoccer.social.tasks.{task}")


def _attempt(row: Row, send: Callable[[Row], bool], retry_after_minutes: Sequence[int]) -> dict[str, Any]:
    try:
        status = Outgoing.Status.SENT if send(row) else Outgoing.Status.DROPPED
    except Exception as error:
        logger.warning("%s %s could not be sent: %r", type(row).__name__, row.pk, error)
        if row.attempts >= len(retry_after_minutes):
            return {"error": repr(error)[:300], "status": Outgoing.Status.FAILED}
        wait = timedelta(minutes=retry_after_minutes[row.attempts])
        return {"error": repr(error)[:300], "due_at": clock.now() + wait}
    return {"status": status, "due_at": clock.now(), "error": "", **row.forgotten_when_done()}
