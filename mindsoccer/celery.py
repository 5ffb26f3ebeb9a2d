"""Background jobs. Without Redis the queue is volatile, so pending work must live in rows, not in messages."""

import os
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsoccer.settings")

app = Celery("mindsoccer")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()


def periodic(every: timedelta) -> Callable[[Callable[[], object]], Any]:
    """Makes a function of an app's `tasks.py` a task that beat runs. It must be safe to run twice at once."""

    def register(job: Callable[[], object]) -> Any:
        task = app.task(job)
        app.conf.beat_schedule[task.name] = {"task": task.name, "schedule": every}
        return task

    return register
