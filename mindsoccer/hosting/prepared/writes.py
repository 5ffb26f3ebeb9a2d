"""Prepared writes, which are plain SQL."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model

# What every database takes as it is.
_READY = {int, str, bool, type(None)}
# In one statement, on an older SQLite.
MOST_VALUES = 999


def update(instance: Model, names: Collection[str]) -> None:
    """As `instance.save(update_fields=names)`."""
    sql, fields = _update_of(type(instance), frozenset(names))
    database = connections[DEFAULT_DB_ALIAS]
    values = [stored(field, getattr(instance, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, instance.pk])


def insert(model: type[Model], names: tuple[str, ...], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the values of the fields `names`. No default is filled in."""
    start, blanks, fields = _insert_of(model, names)
    database, size = connections[DEFAULT_DB_ALIAS], MOST_VALUES // len(names)
    for part in (rows[first : first + size] for first in range(0, len(rows), size)):
        values = [stored(field, value, database) for row in part for field, value in zip(fields, row, strict=True)]
        with database.cursor() as cursor:
            cursor.execute(start + ", ".join([blanks] * len(part)), values)


def create(instance: Model, *, unless_taken: tuple[str, ...] = ()) -> bool:
    """As `save` for a new object. Does nothing, and says so, if a row has its values of the columns `unless_taken`."""
    model, database = type(instance), connections[DEFAULT_DB_ALIAS]
    start, blanks, fields = _insert_of(model, _all_but_the_key(model))
    values = [stored(field, getattr(instance, field.attname), database) for field in fields]
    unless = f" ON CONFLICT ({', '.join(map(quoted, unless_taken))}) DO NOTHING" if unless_taken else ""
    returning = f" RETURNING {quoted(model._meta.pk.column)}" if database.vendor == "postgresql" else ""
    with database.cursor() as cursor:
        cursor.execute(start + blanks + unless + returning, values)
        if not cursor.rowcount:
            return False
        instance.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return True


def stored(field: Any, value: Any, database: Any) -> Any:
    if isinstance(field, JSONField) and value is not None:
        return orjson.dumps(value, _plain_tuple, orjson.OPT_NON_STR_KEYS).decode()
    if type(value) in _READY:
        return value
    if type(value) is datetime and value.tzinfo is UTC and isinstance(field, DateTimeField):
        return str(value).removesuffix("+00:00") if database.vendor == "sqlite" else value
    return field.get_db_prep_save(value, database)


def _plain_tuple(value: object) -> tuple[Any, ...]:
    """Unlike `json`, orjson knows no named tuple."""
    if not isinstance(value, tuple):
        raise TypeError
    return tuple(value)


def _fields(model: type[Model], names: Collection[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name or "")


@cache
def _update_of(model: type[Model], names: frozenset[str]) -> tuple[str, list[Any]]:
    fields = _fields(model, sorted(names))
    assignments = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    table, key = quoted(model._meta.db_table), quoted(model._meta.pk.column)
    return f"UPDATE {table} SET {assignments} WHERE {key} = %s", fields


@cache
def _insert_of(model: type[Model], names: tuple[str, ...]) -> tuple[str, str, list[Any]]:
    fields = _fields(model, names)
    columns = ", ".join(quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ", f"({blanks})", fields


@cache
def _all_but_the_key(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.name for field in model._meta.fields if not field.primary_key)
