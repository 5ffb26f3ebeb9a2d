"""Background jobs. Without Redis the queue is volatile, so pending work must live in rows, not in messages."""

import logging
import os
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from celery import Celery, current_task
from celery.signals import task_failure, worker_process_shutdown, worker_shutdown
from django.db import transaction
from kombu.exceptions import OperationalError

from mindsoccer.hosting import services
from mindsoccer.hosting.lanes import Lane

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsoccer.settings")
logger = logging.getLogger(__name__)

app = Celery("mindsoccer")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()

SECONDS_TO_FINISH = 30

_job_lanes: list[Lane] = []
_publishing = Lane("publishing")


def periodic(every: timedelta, *, aside: bool = False) -> Callable[[Callable[[], object]], Any]:
    """Makes a function of an app's `tasks.py` a task that beat runs. It must be safe to run twice at once.

    A job that calls another machine, or that takes long, runs `aside`: the worker starts it and goes on to the next.
    """

    def register(job: Callable[[], object]) -> Any:
        task = app.task(_set_aside(job) if aside else job)
        app.conf.beat_schedule[task.name] = {"task": task.name, "schedule": every}
        return task

    return register


def soon(task: str, *arguments: int | str) -> None:
    """Queues a task once the transaction commits, and never waits for Redis. A periodic job makes up for a lost one."""
    transaction.on_commit(partial(_publishing.add, _publish, task, *arguments))


def queue_length() -> int | None:
    """The jobs that no worker has taken yet, or None if Redis does not answer at once."""
    with app.connection_for_read(transport_options=services.timeouts(services.CACHE_SECONDS)) as broker:
        try:
            broker.ensure_connection(max_retries=0)
            return int(broker.default_channel.queue_declare(app.conf.task_default_queue).message_count)
        except (OperationalError, *broker.connection_errors, *broker.channel_errors):
            return None


def _publish(task: str, *arguments: int | str) -> None:
    try:
        app.send_task(task, arguments, retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("Redis does not answer, so %s waits for its next turn: %s", task, error)


def _set_aside(job: Callable[[], object]) -> Callable[[], object]:
    _job_lanes.append(lane := Lane(job.__name__))

    def run(name: str) -> None:
        try:
            job()
        except Exception as error:
            task_failure.send(app.tasks[name], exception=error)
            raise

    @wraps(job)
    def start() -> object:
        if not current_task or current_task.request.called_directly or current_task.request.is_eager:
            return job()
        lane.add(run, current_task.name)
        return None

    return start


@worker_shutdown.connect
@worker_process_shutdown.connect
def _let_jobs_finish(**signal: Any) -> None:
    """A payout that is cut short has to be checked by an administrator."""
    stop_at = time.monotonic() + SECONDS_TO_FINISH
    for lane in _job_lanes:
        lane.wait(stop_at - time.monotonic())
