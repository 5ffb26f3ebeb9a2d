"""All that this app plugs into others."""

from typing import Any

from celery.signals import task_failure

from mindsoccer.monitoring import panels, state
from mindsoccer.plugging import slots


def install() -> None:
    task_failure.connect(_note_failure)
    slots.fill("admin-home", "monitoring/site_state.html", panels.site_state, order=90)


def _note_failure(sender: Any, **kwargs: Any) -> None:
    state.note_job_failure(sender.name)
