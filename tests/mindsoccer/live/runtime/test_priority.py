import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection, connections, transaction

from mindsoccer.live.models import Pulse
from mindsoccer.realtime import loop, priority
from mindsoccer.realtime.backlog import Backlog


@pytest.mark.parametrize(
    ("patience", "order"),
    [(60, ["move 1", "move 2", "page 1", "page 2"]), (-1, ["move 1", "page 1", "move 2", "page 2"])],
)
def test_urgent_jobs_go_first_and_overdue_ones_get_every_other_turn(monkeypatch, patience, order):
    monkeypatch.setattr(loop, "OVERDUE_SECONDS", patience)
    done, busy, gate = [], threading.Event(), threading.Event()

    async def queue_up():
        jobs = [asyncio.create_task(loop.in_database(lambda: (busy.set(), gate.wait(30))))]
        await asyncio.to_thread(busy.wait, 30)
        for name in ("page 1", "move 1", "page 2", "move 2"):
            jobs.append(asyncio.create_task(loop.in_database(partial(done.append, name), urgent="move" in name)))
        await asyncio.sleep(0)
        claims = priority.moves.claims
        gate.set()
        await asyncio.gather(*jobs)
        return claims

    with ThreadPoolExecutor(1) as executor:
        monkeypatch.setattr(loop, "_executor", executor)
        assert asyncio.run(queue_up()) == 2
    assert (done, priority.moves.claims) == (order, 0)


def test_a_move_that_fails_gives_up_its_claim():
    with pytest.raises(ZeroDivisionError):
        asyncio.run(loop.in_database(lambda: 1 / 0, urgent=True))
    assert priority.moves.claims == 0


def test_other_threads_wait_before_a_statement_but_never_inside_a_transaction(transactional_db, monkeypatch):
    waits = []
    monkeypatch.setattr(priority, "EARNED", 0)
    monkeypatch.setattr(priority, "moves", priority.RightOfWay())
    monkeypatch.setattr(priority.moves, "wait", lambda: waits.append(connection.in_atomic_block))
    monkeypatch.setattr(connections["default"], "execute_wrappers", [])
    for _ in range(2):
        priority.give_way_at_each_statement(connection)
    Pulse.objects.exists()
    assert waits == []
    priority.moves.claim()
    Pulse.objects.exists()
    with transaction.atomic():
        Pulse.objects.exists()
    assert waits == [False] * (2 if connection.vendor == "sqlite" else 1)


def test_endless_moves_leave_other_work_a_share_of_the_time(monkeypatch):
    time = SimpleNamespace(now=0, monotonic=lambda: time.now)
    monkeypatch.setattr(priority, "time", time)
    monkeypatch.setattr(priority, "LONGEST_WAIT_SECONDS", 200)
    monkeypatch.setattr(priority, "this_thread", type(priority.this_thread)())
    monkeypatch.setattr(priority, "moves", SimpleNamespace(claims=1, wait=lambda: setattr(time, "now", time.now + 200)))
    for _step in range(100):
        priority.give_way()
        time.now += 1
    assert time.now == 100 + 2 * 200


def test_a_wait_ends_with_the_last_move(monkeypatch):
    monkeypatch.setattr(priority, "LONGEST_WAIT_SECONDS", 60)
    way = priority.RightOfWay()
    way.claim()
    way.claim()
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(way.wait)
        way.release()
        assert not waiting.done()
        way.release()
        waiting.result(timeout=30)


def test_prompt_moves_do_not_hide_a_full_process():
    backlog = Backlog()
    backlog.note_start(9, 10)
    backlog.note_start(11, 11, urgent=True)
    backlog.note_start(11, 12)
    assert backlog.is_saturated(12)
