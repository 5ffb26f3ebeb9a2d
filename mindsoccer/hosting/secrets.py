"""Secrets that are made once and kept in the data folder."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock

from mindsoccer.hosting.data_folder import writing


def kept_secret(path: Path, length: int = 48) -> str:
    with writing(path.parent):
        if not path.exists():
            _make(path, length)
        return path.read_text().strip()


def _make(path: Path, length: int) -> None:
    # Several processes may start at once, and must agree on one secret.
    with FileLock(path.with_name("secrets.lock")):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_urlsafe(length))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
