"""A whole site in one ZIP file: `manifest.json`, `secret-key`, `tables/` and `uploads/`."""

import contextlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.hosting.backups import tables

FORMAT = 1
UPLOADS = "uploads/"
DRAFT_PREFIX = ".backup-"


class Contents(NamedTuple):
    rows: int
    uploads: int


def back_up(path: Path) -> Contents:
    """The file appears once it is whole, and only its owner can read it."""
    if path.exists():
        raise Refused(f"{path} already exists. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder) / "draft"
        draft.touch(0o600)
        with draft.open("r+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                # Rows first: a file is stored before the row that names it, so none of theirs can be missed.
                contents = Contents(_write_tables(archive), _write_uploads(archive))
                archive.writestr("secret-key", settings.SECRET_KEY)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return contents


def restore(path: Path) -> tuple[Contents, str]:
    """Fills a site that has no account. Returns what it read, and the secret key, which it has put in place."""
    with _opened(path) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        migrations = {(app, name) for app, name in manifest["migrations"]}
        if manifest["format"] != FORMAT or not migrations <= tables.known_migrations():
            raise Invalid("This backup comes from a later release of MindSoccer. Install that release first.")
        _require_empty(migrations)
        _migrate_to(migrations)
        with transaction.atomic():
            contents = Contents(_read_tables(archive, migrations), _read_uploads(archive))
            key = archive.read("secret-key").decode()
            (settings.DATA_DIR / "secret-key").touch(0o600)
            (settings.DATA_DIR / "secret-key").write_text(key)
    call_command("migrate", interactive=False, verbosity=0, backup=False)
    return contents, key


def _write_tables(archive: ZipFile) -> int:
    rows = 0
    with tables.frozen():
        migrations = tables.applied_migrations()
        if not migrations:
            raise Refused("There is no site here to back up. Check MINDSOCCER_DATA_DIR and DATABASE_URL.")
        if not migrations <= tables.known_migrations():
            raise Refused("This database belongs to another release of MindSoccer. Back it up with that release.")
        for table in tables.tables_at(migrations):
            with archive.open(_member(table), "w", force_zip64=True) as member:
                rows += sum(1 for line in tables.dump(table) if member.write(line)) - 1
    manifest = {"format": FORMAT, "made_at": clock.now().isoformat(), "migrations": sorted(migrations)}
    archive.writestr("manifest.json", json.dumps(manifest))
    return rows


def _write_uploads(archive: ZipFile) -> int:
    count = 0
    for name in _stored_files(""):
        with (
            contextlib.suppress(FileNotFoundError),  # Its owner has just removed it.
            default_storage.open(name) as upload,
            archive.open(UPLOADS + name, "w", force_zip64=True) as member,
        ):
            shutil.copyfileobj(upload, member)
            count += 1
    return count


def _stored_files(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from _stored_files(f"{folder}{name}/")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            if not {"manifest.json", "secret-key"} <= set(archive.namelist()) or archive.testzip():
                raise BadZipFile
            yield archive
    except (BadZipFile, zlib.error, EOFError, KeyError, json.JSONDecodeError) as error:
        raise Invalid(f"{path} is damaged, or is not a MindSoccer backup. Nothing was restored.") from error


def _require_empty(migrations: set[tables.Migration]) -> None:
    advice = "Restore into a new data folder (MINDSOCCER_DATA_DIR) or a new database (DATABASE_URL)."
    if User._meta.db_table in connection.introspection.table_names() and User.objects.filter(bot_level="").exists():
        raise Refused(f"This site already has accounts, and nothing was changed. {advice}")
    if not tables.applied_migrations() <= migrations:
        raise Refused(f"This database is more recent than the backup, and nothing was changed. {advice}")


def _migrate_to(migrations: set[tables.Migration]) -> None:
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    executor.migrate(
        [key for key in sorted(migrations) if not any(child.key in migrations for child in nodes[key].children)]
    )


def _read_tables(archive: ZipFile, migrations: set[tables.Migration]) -> int:
    # Migrations and a first start leave rows of their own, under other ids than the backup's.
    call_command("flush", interactive=False, verbosity=0, inhibit_post_migrate=True)
    every, rows = tables.tables_at(migrations), 0
    for table in every:
        try:
            with archive.open(_member(table)) as member:
                rows += tables.load(table, member)
        except DatabaseError as error:
            raise Invalid(f"The database refuses a row of {table._meta.db_table}: {error}") from error
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)
    return rows


def _read_uploads(archive: ZipFile) -> int:
    names = [member.removeprefix(UPLOADS) for member in archive.namelist() if member.startswith(UPLOADS)]
    for name in names:
        # An upload's name is never used twice, so one that is there already is the same file.
        if not default_storage.exists(name):
            with archive.open(UPLOADS + name) as member:
                upload = File(member)
                upload.size = archive.getinfo(UPLOADS + name).file_size
                default_storage.save(name, upload)
    return len(names)


def _member(table: tables.Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"
