"""SQL that is built once, for the few statements that every move of every game runs.

The ORM takes several times longer to build such a statement than the database takes to run it. Nothing here sends
a model's signals. Anywhere else, use the ORM.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

_ARGUMENT = object()
# What every database takes as it is.
_READY = {int, str, bool, type(None)}


class _Shape(NamedTuple):
    """Where a row holds one object."""

    model: type[Model]
    columns: dict[str, int]
    # For each foreign key that is selected with it.
    related: dict[str, "_Shape"]


class _Plan(NamedTuple):
    sql: str
    params: Sequence[Any]
    compiler: Any
    converters: dict[int, Any]
    shape: _Shape


class Prepared(Generic[M]):
    """A query of one argument, for which `build` is given a stand-in.

    It may `annotate`, `defer`, and `select_related` foreign keys that cannot be null.
    """

    def __init__(self, build: Callable[[RawSQL], QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, argument: int | str) -> list[M]:
        plan = self._plan
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(plan.sql, [argument if param is _ARGUMENT else param for param in plan.params])
            rows = cursor.fetchall()
        return [_instance(plan.shape, row) for row in plan.compiler.apply_converters(rows, plan.converters)]

    @cached_property
    def _plan(self) -> _Plan:
        compiler: Any = self._build(RawSQL("%s", [_ARGUMENT])).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        converters = compiler.get_converters(columns)
        for index, column in enumerate(columns):
            if isinstance(column.output_field, JSONField):
                converters[index] = ([_read_json], column)
        shape = _shape(compiler.klass_info, columns)
        shape.columns.update(compiler.annotation_col_map)
        return _Plan(sql, params, compiler, converters, shape)


def update(instance: Model, names: Collection[str]) -> None:
    """As `instance.save(update_fields=names)`."""
    sql, fields = _update_of(type(instance), frozenset(names))
    database = connections[DEFAULT_DB_ALIAS]
    values = [_stored(field, getattr(instance, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, instance.pk])


def insert(model: type[Model], names: tuple[str, ...], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the values of the fields `names`. No default is filled in."""
    if not rows:
        return
    start, blanks, fields = _insert_of(model, names)
    database = connections[DEFAULT_DB_ALIAS]
    values = [_stored(field, value, database) for row in rows for field, value in zip(fields, row, strict=True)]
    with database.cursor() as cursor:
        cursor.execute(start + ", ".join([blanks] * len(rows)), values)


def _shape(info: dict[str, Any], columns: Sequence[Any]) -> _Shape:
    own = {columns[index].target.attname: index for index in info["select_fields"]}
    related = {inner["field"].cache_name: _shape(inner, columns) for inner in info.get("related_klass_infos", ())}
    return _Shape(info["model"], own, related)


def _instance(shape: _Shape, row: Sequence[Any]) -> Any:
    """Filled as an unpickled object is, without `__init__`."""
    instance = shape.model.__new__(shape.model)
    state = instance._state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    state.fields_cache = {name: _instance(inner, row) for name, inner in shape.related.items()}
    instance.__dict__.update({name: row[index] for name, index in shape.columns.items()})
    return instance


def _read_json(text: str | None, *_context: object) -> Any:
    return None if text is None else orjson.loads(text)


def _stored(field: Field[Any, Any], value: Any, database: Any) -> Any:
    if isinstance(field, JSONField) and value is not None:
        return orjson.dumps(value, _plain_tuple, orjson.OPT_NON_STR_KEYS).decode()
    return value if type(value) in _READY else field.get_db_prep_save(value, database)


def _plain_tuple(value: object) -> tuple[Any, ...]:
    """Unlike `json`, orjson knows no named tuple."""
    if not isinstance(value, tuple):
        raise TypeError
    return tuple(value)


def _fields(model: type[Model], names: Collection[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name or "")


@cache
def _update_of(model: type[Model], names: frozenset[str]) -> tuple[str, list[Any]]:
    fields = _fields(model, sorted(names))
    assignments = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    table, key = _quoted(model._meta.db_table), _quoted(model._meta.pk.column)
    return f"UPDATE {table} SET {assignments} WHERE {key} = %s", fields


@cache
def _insert_of(model: type[Model], names: tuple[str, ...]) -> tuple[str, str, list[Any]]:
    fields = _fields(model, names)
    columns = ", ".join(_quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ", f"({blanks})", fields
