from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from mindsoccer import clock
from mindsoccer.hosting.backups import automatic
from mindsoccer.hosting.backups.archive import back_up
from mindsoccer.management.base import SiteCommand


class Command(SiteCommand):
    help = "Writes the database, the uploads and the secret key to one file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("path", nargs="?", type=Path, help="a new file or a folder (default: DATA_DIR/backups)")
        where.add_argument("--nightly", action="store_true", help="as the nightly job does: old automatic ones go")

    def handle(self, *args: Any, path: Path | None, nightly: bool = False, **options: Any) -> None:
        if nightly:
            self.stdout.write(f"Saved the site to {automatic.nightly()}")
            return
        try:
            if path is None:
                path = automatic.folder()
                path.mkdir(exist_ok=True)
            if path.is_dir():
                path /= f"mindsoccer-{clock.now():{automatic.STAMP}}.zip"
            contents = back_up(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror or error}.") from error
        self.stdout.write(f"Saved {contents.rows} rows and {contents.uploads} uploads to {path}")
        self.stdout.write("It holds the secret key and everyone's data: keep it private, on another machine.")
