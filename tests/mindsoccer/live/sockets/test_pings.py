import asyncio
import json
from itertools import pairwise
from types import SimpleNamespace

import pytest

from mindsoccer.live.sockets import base
from mindsoccer.live.sockets.events import EventSocket
from mindsoccer.live.sockets.lag import PINGS_KEPT, LagMeter
from mindsoccer.live.sockets.page import PageSocket
from mindsoccer.realtime import socket as sockets


def gaps_between_pings(class_, monkeypatch, *, push_every=None):
    """Over 100 s of a clock that only sleeping moves. The client answers each ping at once."""
    socket, moment, pings = class_(), SimpleNamespace(now=0.0), []
    socket.lag = LagMeter()

    async def client(message):
        if (frame := json.loads(message["text"])).get("type") == "PING":
            pings.append(moment.now)
            socket.lag.pong(frame.get("payload", frame)["id"], 0)

    async def every_second(call):
        for moment.now in range(1, 100):
            if push_every and moment.now % push_every == 0:
                await socket.send("{}")
            await call()

    socket.base_send = client
    for module in (base, sockets):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: 1000 + moment.now))
    monkeypatch.setattr(base, "every_second", every_second)
    asyncio.run(socket.beat())
    gaps = [later - earlier for earlier, later in pairwise(pings)]
    return set(gaps[:2]), set(gaps[2 : PINGS_KEPT - 1]), set(gaps[PINGS_KEPT - 1 :])


@pytest.mark.parametrize(("class_", "longest"), [(PageSocket, 5), (EventSocket, 2)])
def test_a_measured_line_is_pinged_before_its_client_gives_up(class_, longest, monkeypatch):
    assert gaps_between_pings(class_, monkeypatch) == ({2}, {longest}, {longest})


@pytest.mark.parametrize("class_", [PageSocket, EventSocket])
def test_a_busy_line_is_measured_at_first_and_then_every_15_seconds(class_, monkeypatch):
    assert gaps_between_pings(class_, monkeypatch, push_every=1) == ({2}, {5}, {15})
