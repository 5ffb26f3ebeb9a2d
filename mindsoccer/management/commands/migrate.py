from typing import Any

from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from mindsoccer.accounts.models import ADMINISTRATORS
from mindsoccer.errors import Refused
from mindsoccer.hosting.backups import automatic

# With any of these, the caller wants something else than today's tables.
NARROWING = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    """Django's `migrate`, after a backup. An empty database gets today's tables at once, which saves ten seconds."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", dest="backup", action="store_false", help="do not back the site up first")

    def handle(self, *args: Any, **options: Any) -> None:
        self.owes_backup = options["backup"]
        connection = connections[options["database"]]
        if not (any(options[name] for name in NARROWING) or connection.introspection.table_names()):
            _create_tables(connection)
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if self.owes_backup and action in ("apply_start", "unapply_start"):
            self.owes_backup = False
            try:
                path = automatic.before_update()
            except Refused as refusal:
                advice = "The database was not updated. `migrate --no-backup` updates it without a backup."
                raise CommandError(f"{refusal} {advice}") from refusal
            if path:
                self.stdout.write(f"Saved the site as it was to {path}")
        super().migration_progress_callback(action, migration, fake)


def _create_tables(connection: BaseDatabaseWrapper) -> None:
    recorder = MigrationRecorder(connection)
    # One transaction, so that a start cut short leaves the database empty.
    with connection.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for app, name in MigrationLoader(None).disk_migrations:
            recorder.record_applied(app, name)
        # The one row that a migration adds. Rows that every site needs are now added after `migrate`, by a hook.
        Group.objects.using(connection.alias).create(name=ADMINISTRATORS)
