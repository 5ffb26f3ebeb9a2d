"""Saying so when the data folder cannot be written, or is being served already."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout

ADVICE = "Check its owner and permissions and that its disk is not read-only, or change MINDSOCCER_DATA_DIR."


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot write in {folder}: {error.strerror or error}. {ADVICE}") from error


def sqlite_file() -> Path | None:
    database = settings.DATABASES["default"]
    return Path(str(database["NAME"])) if "sqlite" in str(database["ENGINE"]) else None


def require_writable() -> None:
    """SQLite opens a read-only file without a word, and fails at each write."""
    needed = [Path(settings.MEDIA_ROOT)]
    if file := sqlite_file():
        needed += [file.parent, *(Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm"))]
    for path in needed:
        # Not tried by opening it: closing a file drops the locks that SQLite holds on it.
        if path.exists() and not os.access(path, os.W_OK):
            raise ImproperlyConfigured(f"{path} is read-only. {ADVICE}")


@contextmanager
def serving() -> Iterator[bool]:
    """Gives False if another process is serving this site. The system frees the lock, however its holder ends."""
    path = Path(f"{sqlite_file() or settings.DATA_DIR / 'serve'}.lock")
    lock = FileLock(path)
    with writing(path.parent), suppress(Timeout):
        lock.acquire(timeout=0)
    try:
        yield lock.is_locked
    finally:
        lock.release()
