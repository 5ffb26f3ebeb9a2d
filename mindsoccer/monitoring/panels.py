from typing import Any

from django.conf import settings
from django.template import Context

from mindsoccer import clock
from mindsoccer.hosting.backups import automatic
from mindsoccer.monitoring import state
from mindsoccer.social.models import Mail, Push


def site_state(context: Context) -> dict[str, Any] | None:
    if not context["request"].user.is_admin:
        return None
    backup, jobs = state.last_backup(), state.jobs()
    return {
        "backup": backup,
        "backups_are_on": settings.BACKUPS,
        "backup_is_late": automatic.is_due() and (not backup or clock.now() - backup.made_at > state.BACKUP_LATE_AFTER),
        "mail": state.outbox(Mail),
        "mail_is_printed": settings.EMAIL_BACKEND.endswith(".console.EmailBackend"),
        "push": state.outbox(Push),
        "jobs": jobs,
        "failed_job": jobs.failure and jobs.failure[0].rpartition(".")[2],
        "disk": state.disk(),
    }
