"""Requests run a few at a time, and jobs after them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from mindsoccer.hosting import connections
from mindsoccer.live.models import Pulse
from mindsoccer.realtime import priority, turns
from tests.e2e.server import wait_for


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 60)
    monkeypatch.setattr(turns, "requests", turns.Turns(at_once=1))
    return turns.requests


@pytest.fixture
def threads():
    with ThreadPoolExecutor(20) as threads:
        yield threads


def request(path="/", work=lambda: "served"):
    with turns.serving(path):
        return work()


def test_a_crowd_is_served_one_at_a_time(line, threads):
    with turns.serving("/"):
        crowd = [threads.submit(request, work=lambda: len(line.running)) for _ in range(20)]
        wait_for(lambda: len(line.waiting) == 20, "the crowd")
    assert [each.result(30) for each in crowd] == [1] * 20
    assert (line.waiting, line.running) == (set(), {})


def test_a_slow_request_loses_its_turn_and_goes_on(line, threads, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 0)
    with turns.serving("/"):
        assert threads.submit(request).result(30) == "served"
    assert line.running == {}


def test_a_request_that_waits_for_something_else_lets_others_by(line, threads):
    with turns.serving("/login"):
        with turns.aside():
            assert threads.submit(request).result(30) == "served"
        assert list(line.running) == [threading.get_ident()]


def test_a_long_request_can_go_to_the_back_of_the_line(line, threads):
    served = []
    with turns.serving("/"):
        threads.submit(request, work=lambda: served.append("short"))
        wait_for(line._line.locked, "the second request")
        turns.queue_again()
        served.append("long")
    assert served == ["short", "long"]


def test_a_request_that_fails_gives_up_its_turn(line):
    with pytest.raises(ZeroDivisionError):
        request(work=lambda: 1 / 0)
    assert line.running == {}


@pytest.mark.parametrize("path", ["/healthz", "/metrics", "/api/wordgame/games/ABCDEF/moves"])
def test_monitoring_and_moves_do_not_queue(line, threads, path):
    with turns.serving("/"):
        assert threads.submit(request, path).result(30) == "served"


def test_a_job_waits_for_the_line_and_a_request_does_not(line, threads, monkeypatch):
    waited = []
    monkeypatch.setattr(line, "wait_for_the_line", lambda seconds: waited.append(threading.get_ident()))
    threads.submit(priority.give_way).result(30)
    with turns.serving("/"):
        threads.submit(request)
        wait_for(lambda: line.waiting, "the second request")
        priority.give_way()
        assert waited == []
        threads.submit(priority.give_way).result(30)
    assert len(waited) == 1


def test_requests_of_any_thread_reuse_one_connection(transactional_db, monkeypatch):
    def read():
        with connections.borrowed():
            Pulse.objects.exists()
            used.append(connection.connection)
        left_open.append(connection.connection)

    used, left_open = [], []
    monkeypatch.setattr(connections, "_spare", spare := type(connections._spare)())
    for _ in range(2):
        (thread := threading.Thread(target=read)).start()
        thread.join()
    assert left_open == [None, None]
    if connection.vendor == "sqlite":
        assert used[0] is used[1]
        spare.pop().close()
