"""Beat's scheduler, for a machine that is often off, a clock that may step back and a database that may restart."""

import logging
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.utils import timezone
from django_celery_beat.schedulers import DatabaseScheduler, ModelEntry

from mindsoccer.celery import app as jobs

logger = logging.getLogger(__name__)

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
RETRY_AFTER_SECONDS = 5


class Entry(ModelEntry):
    last_run_at: datetime

    def __init__(self, model: Any, app: Any = None) -> None:
        # The stock entry counts from the last start, so a laptop would never reach a daily job.
        if model.last_run_at is None and model.name in jobs.conf.beat_schedule:
            model.last_run_at = LONG_AGO
        super().__init__(model, app)

    def is_due(self) -> Any:
        # The clock was set back since its last run.
        if self.last_run_at > timezone.now():
            self.last_run_at = LONG_AGO
        return super().is_due()


class Scheduler(DatabaseScheduler):
    Entry = Entry
    ticked_at = LONG_AGO

    def should_sync(self) -> bool:
        """Each run is recorded at once, not three minutes later, so that a restart does not forget it."""
        return bool(self._dirty)

    def tick(self, *args: Any, **kwargs: Any) -> float:
        if (now := timezone.now()) < self.ticked_at:
            self._heap = None  # It holds the times of the next runs.
        self.ticked_at = now
        try:
            return float(super().tick(*args, **kwargs))
        except Exception:
            # Nothing would start the thread that `serve` runs this in again.
            logger.exception("Beat failed, and will try again")
            connection.close()
            self._heap = None
            return RETRY_AFTER_SECONDS
