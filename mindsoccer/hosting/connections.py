from django.db import connection
from psycopg import OperationalError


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
