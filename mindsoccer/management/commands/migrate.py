from typing import Any

from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management.commands import migrate
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from mindsoccer.accounts.models import ADMINISTRATORS

# With any of these, the caller wants something else than today's tables.
NARROWING = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    """Django's `migrate`. An empty database gets today's tables at once: replaying their history takes ten seconds."""

    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        if not (any(options[name] for name in NARROWING) or connection.introspection.table_names()):
            _create_tables(connection)
        super().handle(*args, **options)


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
