import threading
from datetime import timedelta

import pytest
from celery.app.trace import build_tracer

from mindsoccer import celery
from mindsoccer.hosting.lanes import Lane
from mindsoccer.monitoring import state
from mindsoccer.social import tasks as social
from wallet import tasks as wallet


def test_a_lane_keeps_its_order_piles_nothing_up_and_outlives_an_error(caplog):
    lane, go, done = Lane("test"), threading.Event(), []
    lane.add(go.wait, 30)
    lane.add(divmod, 1, 0)
    for word in "abab":
        lane.add(done.append, word)
    assert not lane.wait(0)
    go.set()
    assert (lane.wait(30), done, "ZeroDivisionError" in caplog.text) == (True, ["a", "b"], True)
    lane.add(done.append, "a")
    assert (lane.wait(30), done) == (True, ["a", "b", "a"])


def as_a_worker(task):
    build_tracer(task.name, task, app=celery.app)("id", (), {}, {})


@pytest.mark.django_db(transaction=True)
def test_a_worker_waits_for_no_outside_call_until_it_is_stopped(monkeypatch):
    calls = {
        social.deliver_mail: "mindsoccer.social.notifications.mail.deliver_due",
        social.deliver_pushes: "mindsoccer.social.notifications.webpush.sending.deliver_due",
        wallet.follow_payments: "wallet.payments.following.follow_due",
    }
    # It opens only when all three calls are under way at once, and the worker is free.
    together, answered = threading.Barrier(len(calls) + 1, timeout=30), []
    for task, call in calls.items():
        monkeypatch.setattr(call, lambda: answered.append(together.wait()))
        as_a_worker(task)
    together.wait()
    celery.worker_shutdown.send(None)
    assert len(answered) == len(calls)


def test_administrators_are_shown_a_job_that_failed_aside(monkeypatch):
    monkeypatch.setattr("wallet.payments.following.follow_due", lambda: 1 / 0)
    as_a_worker(wallet.follow_payments)
    celery.worker_shutdown.send(None)
    assert state.jobs().failure[0] == "wallet.tasks.follow_payments"


def test_a_job_that_is_called_directly_is_done_when_it_returns(monkeypatch):
    monkeypatch.setitem(celery.app.conf, "beat_schedule", {})

    @celery.periodic(timedelta(days=1), aside=True)
    def job():
        return threading.current_thread()

    assert job() is job.run() is threading.current_thread()
