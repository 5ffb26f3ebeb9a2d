"""Ten Duels in one process on SQLite, while the site does each of the heavy things of a real evening."""

from collections.abc import Iterator

from bench.figure import Figure
from bench.live import on_sqlite
from bench.meanwhile import cups, logins, uploads


def figures() -> Iterator[Figure]:
    yield from on_sqlite(
        logins.sixty,
        logins.two_hundred,
        logins.older_hashes,
        cups.a_watched_score,
        cups.a_start,
        uploads.a_gigabyte,
        uploads.an_import,
    )
