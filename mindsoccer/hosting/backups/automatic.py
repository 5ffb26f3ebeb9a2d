"""The backups that nobody asks for: one before each update of the database, and one a night."""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.hosting.backups import archive, tables

KEPT = 7
NIGHT_HOUR = 3
RETRY_AFTER = timedelta(hours=1)
# Only files that begin so are ever removed.
PREFIX = "auto-"
STAMP = "%Y%m%d-%H%M%S"


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def stored(prefixes: tuple[str, ...] = (PREFIX, "mindsoccer-")) -> list[Backup]:
    """Oldest first, by the time in their names, which copying a folder does not change."""
    found = []
    for prefix in prefixes:
        for path in folder().glob(f"{prefix}*.zip"):
            with contextlib.suppress(ValueError, FileNotFoundError):
                made_at = datetime.strptime(path.name.removeprefix(prefix)[:15], STAMP).replace(tzinfo=UTC)
                found.append(Backup(made_at, path, path.stat().st_size))
    return sorted(found)


def before_update() -> Path | None:
    """It replaces one of the same tables, or an update that fails at each restart would push out all the others."""
    if not (settings.BACKUPS and (applied := tables.applied_migrations())):
        return None
    ending = f"before-update-{hashlib.sha256(repr(sorted(applied)).encode()).hexdigest()[:8]}"
    return _make(ending, replacing=True)


def nightly() -> Path:
    return _make("nightly", replacing=False)


def is_due() -> bool:
    """From the night's hour on, so that a machine that was off then catches up. A site of today has nothing to lose."""
    now = clock.now().astimezone(timezone.get_default_timezone())
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
    if night > now:
        night -= timedelta(days=1)
    if not settings.BACKUPS or any(night <= backup.made_at <= now for backup in stored((PREFIX,))):
        return False
    return User.objects.filter(bot_level="", date_joined__lt=night).exists()


def start_if_due() -> subprocess.Popen[bytes] | None:
    """In a process of its own, which holds up neither the other jobs nor the games. Its errors go to the log."""
    if not (is_due() and cache.add("nightly-backup", True, RETRY_AFTER.total_seconds())):
        return None
    paths = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")]
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "django", "backup", "--nightly"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    threading.Thread(target=child.wait, name="nightly-backup", daemon=True).start()
    return child


def _make(ending: str, *, replacing: bool) -> Path:
    path = folder() / f"{PREFIX}{clock.now():{STAMP}}-{ending}.zip"
    try:
        folder().mkdir(exist_ok=True)
        _clear_drafts()
        earlier = stored((PREFIX,))
        # A backup that filled the disk would stop the site.
        if earlier and shutil.disk_usage(folder()).free < 2 * earlier[-1].size:
            raise Refused(f"The disk of {folder()} is too full for another backup.")
        archive.back_up(path)
        others = [old.path for old in earlier if not (replacing and old.path.stem.endswith(ending))]
        for old in {backup.path for backup in earlier} - set(others[1 - KEPT :]):
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror or error}.") from error
    return path


def _clear_drafts() -> None:
    """Those that a power cut left."""
    for draft in folder().glob(f"{archive.DRAFT_PREFIX}*"):
        if draft.stat().st_mtime < (clock.now() - timedelta(days=1)).timestamp():
            shutil.rmtree(draft, ignore_errors=True)
