"""A new site skips the migrations' history, and must end where they do."""

import io

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.upgrade.conftest import new_database


def described():
    looking = connection.introspection
    with connection.cursor() as cursor:
        for table in looking.table_names():
            for column in looking.get_table_description(cursor, table):
                # Django's own migrations and models disagree on this one's width.
                if (table, column.name) != ("auth_group_permissions", "id"):
                    yield table, column.name, column.type_code, column.null_ok, column.default, column.display_size
            for rule in looking.get_constraints(cursor, table).values():
                kinds = [kind for kind in ("primary_key", "unique", "check") if rule[kind]]
                yield table, str(sorted(rule["columns"], key=str)), str(rule["foreign_key"]), *kinds
            cursor.execute(f"SELECT count(*) FROM {connection.ops.quote_name(table)}")
            yield table, cursor.fetchone()[0]


def test_it_has_the_tables_rules_and_rows_that_the_migrations_give(
    django_db_setup, django_db_blocker, tmp_path_factory
):
    with django_db_blocker.unblock():
        with new_database(tmp_path_factory.mktemp("replayed")):
            executor = MigrationExecutor(connection)
            executor.migrate(executor.loader.graph.leaf_nodes())
            call_command("migrate", verbosity=0)
            replayed = set(described())
        with new_database(tmp_path_factory.mktemp("new")):
            call_command("migrate", "--plan", stdout=io.StringIO())
            assert connection.introspection.table_names() == []
            call_command("migrate", verbosity=0)
            assert sorted(map(str, set(described()) ^ replayed)) == []
    assert ("auth_group", 0) not in replayed
