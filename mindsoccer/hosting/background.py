"""Celery's worker and beat as threads of the web process."""

import threading

from celery import beat
from celery.worker import WorkController
from django.conf import settings

from mindsoccer.celery import app


def start_jobs() -> None:
    app.loader.import_default_modules()
    # Unlike `celery worker`, the bare controller installs no signal handlers, so it can live in a thread.
    worker = WorkController(
        app=app, pool_cls="solo", without_heartbeat=True, without_mingle=True, without_gossip=True, use_eventloop=False
    )
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    # The embedded service ignores the `beat_scheduler` setting.
    beat.EmbeddedService(app, thread=True, scheduler_cls=settings.CELERY_BEAT_SCHEDULER).start()
