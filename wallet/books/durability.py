"""Puts money on the disk before anyone is told that it moved.

SQLite runs with `synchronous=NORMAL`, so that a quiz move waits for no disk, and that level cannot be raised inside
the transactions that the ledger joins. All that `FULL` adds is a flush of the write-ahead log after the commit.
"""

import os
from pathlib import Path

from django.db import connection, transaction


def flush_on_commit() -> None:
    """PostgreSQL flushes each commit by itself."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_flush_log)


def _flush_log() -> None:
    with connection.cursor() as cursor:
        file = cursor.execute("PRAGMA database_list").fetchone()[2]
    if file:
        # Closing a file drops the process's locks on it, and SQLite holds none on this one.
        with Path(f"{file}-wal").open("rb+") as log:
            os.fsync(log.fileno())
