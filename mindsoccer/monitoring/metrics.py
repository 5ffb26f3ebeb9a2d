"""`/metrics`, in Prometheus's text format."""

from collections.abc import Iterator

from django.conf import settings
from django.db import Error
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauges

from mindsoccer.celery import queue_length
from mindsoccer.live.models import Room
from mindsoccer.monitoring import state
from mindsoccer.social.models import Mail, Push


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(status=401, content_type="text/plain", headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest() + generate_latest(Site()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class Site:
    """Read when Prometheus asks, so that it costs games nothing."""

    def collect(self) -> Iterator[Gauges]:
        ran_at, backup = state.jobs().ran_at, state.last_backup()
        yield Gauges("mindsoccer_jobs_last_run_timestamp_seconds", "0 if unknown.", ran_at.timestamp() if ran_at else 0)
        if (waiting := queue_length()) is not None:
            yield Gauges("mindsoccer_jobs_waiting", "Queued, and not yet taken by a worker.", waiting)
        yield Gauges(
            "mindsoccer_last_backup_timestamp_seconds", "0 if none.", backup.made_at.timestamp() if backup else 0
        )
        yield Gauges("mindsoccer_disk_free_bytes", "On the data folder's disk.", state.disk().free)
        try:
            stored = [_rooms(), *_queues()]
        except Error:
            # The process's own figures matter most just then.
            stored = []
        yield Gauges("mindsoccer_database_up", "Whether rooms and queues could be read.", bool(stored))
        yield from stored


def _rooms() -> Gauges:
    gauges = Gauges("mindsoccer_rooms", "Open rooms, on the whole site.", labels=["status"])
    statuses = [Room.Status.LOBBY.value, Room.Status.PLAYING.value]
    counts = dict(Room.objects.filter(status__in=statuses).order_by().values_list("status").annotate(Count("pk")))
    for status in statuses:
        gauges.add_metric([status], counts.get(status, 0))
    return gauges


def _queues() -> list[Gauges]:
    waiting = Gauges("mindsoccer_queue_waiting", "Messages yet to be sent.", labels=["queue"])
    delay = Gauges("mindsoccer_queue_delay_seconds", "How long the oldest has been due.", labels=["queue"])
    failing = Gauges("mindsoccer_queue_failing", "Being tried again, or given up on in the last day.", labels=["queue"])
    for name, outbox in {"mail": state.outbox(Mail), "push": state.outbox(Push)}.items():
        waiting.add_metric([name], outbox.waiting)
        delay.add_metric([name], outbox.delay.total_seconds())
        failing.add_metric([name], outbox.retrying + outbox.failed)
    return [waiting, delay, failing]
