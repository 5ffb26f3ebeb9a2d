import asyncio
import itertools
from types import SimpleNamespace

from mindsoccer.realtime import backlog, loop
from mindsoccer.realtime.backlog import Backlog


def after(*starts):
    """Each is the moment at which a job started, and how long it had waited."""
    queue = Backlog()
    for now, waited in starts:
        queue.note_start(now - waited, now)
    return queue


def test_two_seconds_of_late_jobs_saturate_a_process_for_three_more():
    assert not after((10, 0.31), (11.9, 0.31)).is_saturated(11.9)
    queue = after((10, 0.31), (12, 0.31), (12.5, 0))
    assert [queue.is_saturated(now) for now in (12, 14.9, 15)] == [True, True, False]


def test_one_stall_or_a_prompt_job_between_late_ones_does_not():
    assert not after((10, 9), (10.1, 8), (10.2, 0), (13, 4)).is_saturated(13)
    assert not after((10, 0.29), (12, 0.29), (14, 0.29)).is_saturated(14)


def test_database_jobs_report_their_wait(monkeypatch):
    ticks = itertools.count(100)
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    for _ in range(2):
        asyncio.run(loop.in_database(int))
    assert backlog.of_process.is_saturated(103)


def after_moves(share, seconds):
    """Moves that take this share of every tenth of a second."""
    queue = Backlog()
    for tenth in range(10 * seconds):
        queue.note_moves(tenth / 10, has_moves=True)
        queue.note_moves((tenth + share) / 10, has_moves=False)
    return queue


def test_a_process_that_moves_keep_busy_is_full_before_any_of_them_is_late():
    assert not after_moves(0.75, 60).is_saturated(60)
    assert not after_moves(1, 5).is_saturated(5)
    queue = after_moves(0.9, 20)
    assert [queue.is_saturated(now) for now in (20, 21)] == [True, False]


def test_only_moves_count_as_busy(monkeypatch):
    moment = SimpleNamespace(now=100)
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: moment.now))

    def slow():
        moment.now += 20

    for urgent in (False, True):
        asyncio.run(loop.in_database(slow, urgent=urgent))
        assert backlog.of_process.is_saturated(moment.now) == urgent
    assert not backlog.of_process.is_saturated(moment.now + 2)


def test_an_errand_that_fails_stops_neither_the_others_nor_its_job(caplog):
    done = []

    def job():
        loop.on_loop(lambda: 1 / 0)
        loop.on_loop(lambda: done.append("errand"))
        return "job"

    done.append(asyncio.run(loop.in_database(job)))
    assert done == ["errand", "job"]
    assert "ZeroDivisionError" in caplog.text
