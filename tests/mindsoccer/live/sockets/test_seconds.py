import asyncio

import pytest

from mindsoccer.realtime import seconds


@pytest.fixture(autouse=True)
def _seconds_take_no_time(monkeypatch):
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda delay: sleep(0))


def test_calls_share_timers_and_one_that_fails_stops_alone():
    made, timers = dict.fromkeys(range(seconds.CALLS_A_TIMER + 1), 0), set()

    def call_of(number):
        async def call():
            made[number] += 1
            timers.add(asyncio.current_task())
            if made[number] > number:
                raise LookupError(number)

        return call

    async def scene():
        return await asyncio.gather(*(seconds.every_second(call_of(number)) for number in made), return_exceptions=True)

    assert [error.args[0] for error in asyncio.run(scene())] == list(made)
    assert made == {number: number + 1 for number in made}
    assert len(timers) == 2
    assert all(timer.cancelled() for timer in timers)


def test_a_cancelled_call_is_never_made_again():
    async def scene():
        made = []

        async def leave():
            made.append("leave")
            leaving.cancel()

        async def stay():
            made.append("stay")
            if len(made) > 3:
                staying.cancel()

        leaving, staying = (asyncio.create_task(seconds.every_second(call)) for call in (leave, stay))
        await asyncio.wait([leaving, staying])
        return made

    assert asyncio.run(scene()) == ["leave", "stay", "stay", "stay"]
