from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from mindsoccer import clock
from mindsoccer.hosting.backups.archive import back_up
from mindsoccer.management.base import SiteCommand


class Command(SiteCommand):
    help = "Writes the database, the uploads and the secret key to one file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, help="a new file or a folder (default: DATA_DIR/backups)")

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        try:
            if path is None:
                path = settings.DATA_DIR / "backups"
                path.mkdir(exist_ok=True)
            if path.is_dir():
                path /= f"mindsoccer-{clock.now():%Y%m%d-%H%M%S}.zip"
            contents = back_up(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror or error}.") from error
        self.stdout.write(f"Saved {contents.rows} rows and {contents.uploads} uploads to {path}")
        self.stdout.write("It holds the secret key and everyone's data: keep it private, on another machine.")
