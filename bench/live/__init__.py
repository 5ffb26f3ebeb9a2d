"""Real Duels over real sockets, played from this process against a server in another, on loopback."""

import asyncio
import tempfile
from collections.abc import Iterator

from bench.figure import Figure
from bench.live import measures
from bench.live.site import Site


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        for measure in measures.ALL:
            yield from asyncio.run(asyncio.wait_for(measure(site), timeout=600))
