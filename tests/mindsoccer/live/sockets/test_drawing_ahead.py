"""The job that plays a move draws it too, so that its push does not queue behind other rooms' moves."""

import asyncio
from types import SimpleNamespace
from unittest.mock import create_autospec

import pytest

from mindsoccer.live.sockets import audience
from mindsoccer.realtime import arrivals, loop

ROOM = SimpleNamespace(code="ABCDEF", status="playing")


@pytest.mark.parametrize(("waiting_in", "drawings"), [([], 1), (["OTHERS"] * 20, 1), ([ROOM.code], 0)])
def test_only_a_move_of_the_same_room_puts_the_drawing_off(monkeypatch, waiting_in, drawings):
    followers = create_autospec(audience.Audience, instance=True)
    monkeypatch.setattr(audience, "_audiences", {ROOM.code: followers})
    monkeypatch.setattr(arrivals, "_waiting", {})
    for code in [ROOM.code, *waiting_in]:
        arrivals.note(code)

    async def play():
        others = [loop.in_database(int, urgent=True) for _ in waiting_in]
        await asyncio.gather(loop.in_database(lambda: audience.draw_ahead(ROOM, []), urgent=True), *others)

    asyncio.run(play())
    assert followers.draw_ahead.call_count == drawings
