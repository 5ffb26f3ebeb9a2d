"""Secrets that are made once and kept in the data folder."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def kept_secret(path: Path, length: int = 48) -> str:
    if not path.exists():
        # Linking a finished file lets several processes start at once and agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(length))
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
        Path(draft.name).unlink()
    return path.read_text().strip()
