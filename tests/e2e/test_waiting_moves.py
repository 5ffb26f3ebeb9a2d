"""A move that arrived before its deadline counts, however long it waits, and in whichever process."""

import os
from contextlib import contextmanager

import pytest

from tests.e2e.quiz import Client, card_shown, create_game, hurry, start_game, state_of
from tests.e2e.server import wait_for
from tests.e2e.test_tribune_sockets import QUESTIONS, wait_until_connected

MOVE = "from mindsoccer.live.rooms import moves as owner; name = 'move'"
TRIBUNE_ANSWERS = "from games.tribune.rooms.answering import AnswerBox as owner; name = '_store'"


@pytest.fixture(scope="module")
def twin(running_server):
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        pytest.skip("needs DATABASE_URL and REDIS_URL")
    twin = running_server.twin().start()
    yield twin
    twin.close()
    assert "Traceback" not in twin.log, twin.log[:6000]


@pytest.fixture(params=["one process", "two processes"])
def slow(request, server, held_clock):
    """The process in which a move will wait. `server` is the one that meets the deadline."""
    slow = server if request.param == "one process" else request.getfixturevalue("twin")
    catch_up(slow, server)
    return slow


def catch_up(process, server):
    now = server.run("from mindsoccer import clock; result = clock.now_ms()")
    if process is not server:
        process.run(f"from mindsoccer import clock; hold_clock(True); skip({now} - clock.now_ms())")
        process.run("from mindsoccer.live.runtime import heartbeat; heartbeat.beat()")


@contextmanager
def stalled(process, function):
    """The next call to it waits until the block ends."""
    process.run(f"""
        import threading
        {function}
        usual, owner.gate = getattr(owner, name), threading.Event()
        def wait(*arguments, **options):
            setattr(owner, name, usual)
            owner.gate.wait(60)
            return usual(*arguments, **options)
        setattr(owner, name, wait)
    """)
    try:
        yield
    finally:
        process.run(f"{function}; owner.gate.set()")


def wait_until_arrived(process, code, count):
    waiting = f"from mindsoccer.realtime import arrivals; result = len(arrivals._waiting.get({code!r}, ()))"
    wait_for(lambda: process.run(waiting) >= count, "the move to arrive")


def pass_the_deadline(server, slow, code):
    """Both processes then try to settle it."""
    wake_at = server.run(f"from mindsoccer.live.rooms import snapshots; result = snapshots.snapshot({code!r}).wake_at")
    for process in (slow, server):
        process.run(f"from mindsoccer import clock; skip({wake_at + 500} - clock.now_ms())")
    for process in (server, slow):
        process.run(f"from mindsoccer.live.runtime import sweeper; sweeper.wake({code!r})")


@pytest.fixture
def duel(server, slow):
    """Awa, on the slow process, has buzzed and must answer."""
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "duel", koffi)
    with Client(slow, awa, code) as first, Client(server, koffi, code) as second:
        wait_until_connected(server, awa, code)
        start_game(server, awa, code)
        for client in (first, second):
            client.send("ACTION_SUBMIT", client.until("PAUSE"), action="continue")
        first.send("PLAYER_BUZZ", first.until("PROMPT", kind="buzz"))
        yield code, first, second, first.until("PROMPT", kind="ask")


def test_an_answer_that_waits_past_its_deadline_counts(server, slow, duel):
    code, awa, koffi, prompt = duel
    with stalled(slow, MOVE):
        awa.send("ANSWER_SUBMIT", prompt, answer=card_shown(server, code)["answer"])
        wait_until_arrived(slow, code, 1)
        pass_the_deadline(server, slow, code)
        koffi.send("PLAYER_BUZZ", prompt)
        wait_until_arrived(server, code, 2 if slow is server else 1)
        assert state_of(server, code)["scores"] == {"A": 0, "B": 0}
    assert koffi.until("ANSWER_RESULT").items() >= {"correct": True, "scores": {"A": 13, "B": 0}}.items()


def test_so_does_one_that_waits_behind_its_own_socket(server, slow, duel):
    code, awa, _koffi, prompt = duel
    with stalled(slow, MOVE):
        awa.send("DANCE")
        awa.send("ANSWER_SUBMIT", prompt, answer=card_shown(server, code)["answer"])
        wait_until_arrived(slow, code, 2)
        pass_the_deadline(server, slow, code)
    assert awa.until("ANSWER_RESULT")["correct"]


def test_one_that_arrived_late_is_refused_though_the_deadline_was_held(server, slow, duel):
    code, awa, _koffi, prompt = duel
    answer = card_shown(server, code)["answer"]
    with stalled(slow, MOVE):
        awa.send("DANCE")
        wait_until_arrived(slow, code, 1)
        pass_the_deadline(server, slow, code)
        awa.send("ANSWER_SUBMIT", prompt, answer=answer)
        wait_until_arrived(slow, code, 2)
    assert awa.until("ERROR", code="late")
    wait_for(lambda: state_of(server, code)["scores"]["A"] < 0, "her time to run out")


def test_with_no_move_waiting_a_deadline_passes_without_any_sweep(server, slow, duel):
    code, _awa, koffi, prompt = duel
    sweeps = "from mindsoccer.live.runtime import sweeper; sweeper.OVERDUE_AFTER_MS {}= 10**9"
    for process in {server, slow}:
        process.run(sweeps.format("+"))
        process.run(f"from mindsoccer.live.runtime import timers; timers.schedule({code!r}, None)")
    try:
        for process in {server, slow}:
            process.run(f"skip({prompt['timeoutMs'] + 1000})")
        hurry(server, code)
        assert koffi.until("ANSWER_RESULT")["correct"] is False
    finally:
        for process in {server, slow}:
            process.run(sweeps.format("-"))


def test_a_tribunes_question_does_not_close_on_a_waiting_answer(server, slow):
    host, awa, bio = (server.register(name) for name in ("Madame Sow", "Awa", "Bio"))
    pack = server.api("POST", "/api/packs", {"name": "Capitales", "questions": QUESTIONS}, host["token"])[1]["data"]
    code = create_game(server, host, "tribune", awa, bio, pack=pack["id"], paced="host", seconds=5)
    with Client(slow, awa, code) as phone, Client(server, bio, code):
        wait_until_connected(server, host, code)
        start_game(server, host, code)
        phone.until("PAUSE")
        pass_the_deadline(server, slow, code)
        prompt = phone.until("PROMPT")
        catch_up(slow, server)
        with stalled(slow, TRIBUNE_ANSWERS):
            phone.send("ANSWER_SUBMIT", prompt, answer="Porto-Novo")
            wait_until_arrived(slow, code, 1)
            pass_the_deadline(server, slow, code)
            assert state_of(server, code)["phase"] == "ask"
        assert phone.until("ANSWER_RESULT")["correct"]
