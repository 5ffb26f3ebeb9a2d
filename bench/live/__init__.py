"""Real Duels over real sockets, played from this process against a server in another, on loopback."""

import asyncio
import os
import resource
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from unittest.mock import patch

from bench.figure import Figure
from bench.live import cpu, crowd, opening, pace, pages, saturation, weight
from bench.live.site import Site

Measure = Callable[[Site], Awaitable[list[Figure]]]


def figures() -> Iterator[Figure]:
    yield from on_sqlite(
        weight.first_visit,
        lambda site: pace.duels(site, "page", then=saturation.fill_up),
        lambda site: cpu.a_move(site, times_the_floor=3),
        crowd.one_room,
    )
    yield from on_sqlite(lambda site: pace.duels(site, "events"), pace.bare_echoes, opening.a_duel, pages.busy_pages)


def on_sqlite(*measures: Measure) -> Iterator[Figure]:
    with patch.dict(os.environ, DATABASE_URL="", REDIS_URL=""):
        yield from on_a_new_site(*measures)


def on_a_new_site(*measures: Measure) -> Iterator[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        for measure in measures:
            yield from asyncio.run(asyncio.wait_for(measure(site), timeout=900))
