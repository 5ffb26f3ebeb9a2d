"""The system's clock is set back while the site runs, or between two starts."""

from datetime import timedelta

import pytest

from mindsoccer import clock
from mindsoccer.live.models import Outage, Pulse
from mindsoccer.live.rooms import moves, presence, snapshots
from mindsoccer.live.runtime import heartbeat, sweeper
from tests.games.support import add_questions, next_prompt, started
from wordgame.rooms import games

HOUR = 3600


@pytest.fixture
def duel(time, awa, ben, monkeypatch):
    """It has just been through an outage of ten minutes."""
    monkeypatch.setattr(heartbeat, "known", heartbeat.LastBeat())
    add_questions()
    code = started("duel", awa, ben, theme="all")
    next_prompt(code, time)
    sweeper.sweep()
    time.shift(600)
    run_for(time, 1)
    assert Outage.objects.exists()
    return code


def run_for(time, seconds):
    for _ in range(seconds):
        for code, _due in sweeper.sweep():
            sweeper.wake(code)
        time.shift(1)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("step", [300, HOUR, 400 * 24 * HOUR])
def test_a_running_game_gets_its_prompt_again_and_goes_on(duel, time, monkeypatch, step, restarted):
    prompt = next_prompt(duel, time)["id"]
    time.shift(-step)
    if restarted:
        monkeypatch.setattr(heartbeat, "known", heartbeat.LastBeat())
    assert not heartbeat.is_beating()
    stepped_at = clock.now_ms()
    run_for(time, 9)
    room = snapshots.snapshot(duel)
    assert (next_prompt(duel, time)["id"], room.wake_at) == (prompt, stepped_at + 11_000)
    run_for(time, 4)
    assert next_prompt(duel, time)["id"] > prompt
    assert heartbeat.downtime_since(stepped_at) == 0


def test_a_move_that_arrived_just_before_the_step_counts_and_ends_no_other_prompt(duel, awa, time):
    prompt, arrived_at = next_prompt(duel, time)["id"], clock.now_ms()
    time.shift(-HOUR)
    moves.move(duel, awa, "PLAYER_BUZZ", prompt_id=prompt, at=arrived_at)
    assert 0 < snapshots.snapshot(duel).wake_at - clock.now_ms() < 60_000
    assert next_prompt(duel, time)["id"] == prompt + 1


def test_a_long_turn_keeps_its_length_when_the_clock_goes_back_and_is_then_put_right(duel, awa, time):
    code = games.play_bot(awa, "easy").code
    run_for(time, 1)
    since = snapshots.snapshot(code).state["since"]
    time.shift(-HOUR)
    run_for(time, 3)
    assert abs(snapshots.snapshot(code).state["since"] - (since - HOUR * 1000)) <= 5000
    time.shift(HOUR)
    sweeper.sweep()
    sweeper.wake(code)
    assert abs(snapshots.snapshot(code).state["since"] - since) <= 5000


def test_a_process_that_died_before_the_step_gives_up_its_seats(duel, awa, time):
    presence.arrive(duel, awa.pk, "dead:1")
    Pulse.objects.create(process="dead", at=clock.now())
    time.shift(-HOUR)
    run_for(time, 12)
    assert not snapshots.snapshot(duel).seats[0].present


def test_another_machine_that_is_ahead_is_no_step(duel, time, caplog):
    Pulse.objects.create(process="ahead", at=clock.now() + timedelta(seconds=30))
    run_for(time, 2)
    assert "went back" not in caplog.text
