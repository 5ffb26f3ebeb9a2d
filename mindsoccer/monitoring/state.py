"""The state of what works in the background. Every process of a site reads the same."""

import shutil
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Min, Q

from mindsoccer import clock
from mindsoccer.hosting.backups import automatic
from mindsoccer.social.models import Mail, Outgoing, Push

BACKUP_LATE_AFTER = timedelta(hours=26)
JOBS_LATE_AFTER = SENDING_LATE_AFTER = timedelta(minutes=5)
FAILURES_SHOWN_FOR = timedelta(days=1)
DISK_LOW_UNDER = 1024**3


class Outbox(NamedTuple):
    waiting: int
    # Of those waiting, the ones whose last try failed.
    retrying: int
    # Given up on, in the last day.
    failed: int
    # How long the oldest has been due.
    delay: timedelta

    @property
    def is_late(self) -> bool:
        return self.delay > SENDING_LATE_AFTER

    @property
    def needs_care(self) -> bool:
        return bool(self.retrying or self.failed or self.is_late)


class Jobs(NamedTuple):
    ran_at: datetime | None
    # The name and the time of the last job that raised, in the last day.
    failure: tuple[str, datetime] | None

    @property
    def are_late(self) -> bool:
        return self.ran_at is None or clock.now() - self.ran_at > JOBS_LATE_AFTER


class Disk(NamedTuple):
    free: int
    total: int

    @property
    def is_low(self) -> bool:
        return self.free < DISK_LOW_UNDER


def outbox(model: type[Mail] | type[Push]) -> Outbox:
    now = clock.now()
    found = model.objects.filter(status=Outgoing.Status.WAITING).aggregate(
        waiting=Count("pk"), retrying=Count("pk", filter=~Q(error="")), oldest=Min("due_at")
    )
    failed = model.objects.filter(status=Outgoing.Status.FAILED, due_at__gt=now - FAILURES_SHOWN_FOR).count()
    return Outbox(found["waiting"], found["retrying"], failed, max(now - (found["oldest"] or now), timedelta(0)))


def jobs() -> Jobs:
    return Jobs(cache.get("jobs-ran-at"), cache.get("job-failure"))


def note_jobs_run() -> None:
    cache.set("jobs-ran-at", clock.now(), None)


def note_job_failure(name: str) -> None:
    cache.set("job-failure", (name, clock.now()), FAILURES_SHOWN_FOR.total_seconds())


def disk() -> Disk:
    usage = shutil.disk_usage(settings.DATA_DIR)
    return Disk(usage.free, usage.total)


def last_backup() -> automatic.Backup | None:
    return max(automatic.stored(), default=None)
