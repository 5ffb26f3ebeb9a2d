"""A database's rows as lines of JSON, which SQLite and PostgreSQL read alike."""

import base64
import itertools
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, time
from typing import Any

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]
Table = type[models.Model]
CHUNK = 500


def applied_migrations() -> set[Migration]:
    return set(MigrationLoader(connection).applied_migrations)


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def tables_at(migrations: set[Migration]) -> list[Table]:
    """The models as those migrations left them, which need not be those of the installed release."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    every = state.apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


@contextmanager
def frozen() -> Iterator[None]:
    """Every query within sees the same instant, and no writer waits."""
    connection.ensure_connection()
    sqlite: Any = connection if connection.vendor == "sqlite" else None
    if sqlite:
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic(durable=True):
            if not sqlite:
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        if sqlite:
            sqlite.transaction_mode = usual


def dump(table: Table) -> Iterator[bytes]:
    """The columns' names, then the rows."""
    names = [field.attname for field in table._meta.local_concrete_fields]
    rows = table._base_manager.order_by("pk").values_list(*names).iterator(CHUNK)
    for row in itertools.chain([names], rows):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load(table: Table, lines: Iterable[bytes]) -> int:
    """Plain inserts: no signal is sent, no date is stamped anew, and the ledger's triggers have nothing to refuse."""
    rows = map(json.loads, lines)
    by_name = {field.attname: field for field in table._meta.local_concrete_fields}
    fields = [by_name[name] for name in next(rows)]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with connection.cursor() as cursor:
        while chunk := list(itertools.islice(rows, CHUNK)):
            cursor.executemany(insert, [list(map(_stored, fields, row)) for row in chunk])
            count += len(chunk)
    return count


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)
