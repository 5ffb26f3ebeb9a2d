"""The database connections of a server that runs for long."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg import OperationalError

SPARE_CONNECTIONS = 4

_spare: deque[BaseDatabaseWrapper] = deque()


@contextmanager
def borrowed() -> Iterator[None]:
    """For one request. Django pools only PostgreSQL's, and SQLite reads its whole schema for each that is opened."""
    own = connections[DEFAULT_DB_ALIAS]
    if own.vendor != "sqlite":
        with closing(own):
            yield
        return
    try:
        lent = _spare.pop()
    except IndexError:
        lent = connections.create_connection(DEFAULT_DB_ALIAS)
        lent.inc_thread_sharing()
    connections[DEFAULT_DB_ALIAS] = lent
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own
        if lent.errors_occurred or len(_spare) >= SPARE_CONNECTIONS:
            lent.close()
        else:
            _spare.append(lent)


def drop_if_severed() -> None:
    """For a thread that keeps its connection: notices that PostgreSQL hung up, without a round trip."""
    if connection.vendor != "postgresql" or connection.connection is None:
        return
    try:
        # The first read may find only the server's farewell.
        connection.connection.pgconn.consume_input()
        connection.connection.pgconn.consume_input()
    except OperationalError:
        drop()


def drop() -> None:
    connection.close()
    # The pool's idle connections died too, and it would wait longer after each one that it found dead.
    if pool := getattr(connection, "pool", None):
        pool.check()
