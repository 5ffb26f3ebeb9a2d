"""A Tribune of 500 page sockets in one process on SQLite, beside a bare consumer that does the same sends."""

from collections.abc import Iterator

from bench.figure import Figure
from bench.live import on_sqlite
from bench.tribune.measures import a_full_hall


def figures() -> Iterator[Figure]:
    yield from on_sqlite(a_full_hall)
