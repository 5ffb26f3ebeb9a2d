"""SQL that is built once, for the few statements that every move of every game, and the busiest pages, run.

The ORM takes several times longer to build such a statement than the database takes to run it. Nothing here sends
a model's signals. Anywhere else, use the ORM.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    DEFERRED,
    BooleanField,
    CharField,
    DateTimeField,
    Field,
    ForeignKey,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
    TextField,
)
from django.db.models.expressions import RawSQL

from mindsoccer.hosting.internals.querysets import Selection, selection_of, sql_of

M = TypeVar("M", bound=Model)

# What every database takes as it is.
_READY = {int, str, bool, type(None)}
# What every database gives as it is.
_PLAIN = (CharField, ForeignKey, IntegerField, TextField)


class _Argument:
    def __init__(self, index: int) -> None:
        self.index = index


class _Shape(NamedTuple):
    """Where a row holds one object."""

    model: type[Model]
    names: list[str]
    # Picks a value for each of the model's fields. A deferred one takes the row's last, which is `DEFERRED`.
    values: Callable[[list[Any]], Sequence[Any]]
    # For each foreign key that is selected with it.
    related: list[tuple[str, "_Shape"]]


class _Plan(NamedTuple):
    sql: str
    params: Sequence[Any]
    readers: list[tuple[int, Callable[[Any], Any]]]
    shape: _Shape
    annotations: list[tuple[str, int]]


class Prepared(Generic[M]):
    """A query for each of whose arguments `build` is given a stand-in.

    It may `annotate`, `defer`, and `select_related` foreign keys that cannot be null.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, *arguments: int | str) -> list[M]:
        plan = self._plan
        found = []
        for stored in _fetch(plan.sql, plan.params, arguments):
            row = [*stored, DEFERRED]
            for index, read in plan.readers:
                if row[index] is not None:
                    row[index] = read(row[index])
            found.append(instance := _instance(plan.shape, row))
            for name, index in plan.annotations:
                setattr(instance, name, row[index])
        return found

    @cached_property
    def _plan(self) -> _Plan:
        queryset = self._build(*_stand_ins(self._build.__code__.co_argcount))
        selection = selection_of(queryset)
        columns = dict(selection.annotations)
        annotations = [(name, index) for index, name in enumerate(columns)]
        shape = _shape(queryset.model, selection, columns)
        readers = [(index, read) for index, field in enumerate(columns.values()) if (read := _reader(field))]
        return _Plan(*sql_of(queryset.values_list(*columns)), readers, shape, annotations)


class PreparedIds:
    """As `Prepared`, for a query of one column of whole numbers, with any number of arguments."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._statement = cache(lambda count: sql_of(build(*_stand_ins(count))))

    def __call__(self, *arguments: int | str) -> list[int]:
        sql, params = self._statement(len(arguments))
        return [row[0] for row in _fetch(sql, params, arguments)]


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


def _stand_ins(count: int) -> list[RawSQL]:
    return [RawSQL("%s", [_Argument(index)]) for index in range(count)]


def _fetch(sql: str, params: Sequence[Any], arguments: Sequence[int | str]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [arguments[param.index] if type(param) is _Argument else param for param in params])
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def _shape(model: type[Model], selection: Selection, columns: dict[str, Field[Any, Any]], path: str = "") -> _Shape:
    """Adds the model's fields to `columns`."""
    names, places, related = [], [], []
    for field in model._meta.get_fields():
        if not (isinstance(field, Field) and field.concrete) or field.many_to_many:
            continue
        if (lookup := path + field.name) in selection.deferred:
            places.append(-1)
            continue
        names.append(field.attname)
        places.append(len(columns))
        columns[lookup] = field
        if lookup in selection.related and field.related_model:
            related.append((field.name, _shape(field.related_model, selection, columns, f"{lookup}__")))
    return _Shape(model, names, itemgetter(*places), related)


def _instance(shape: _Shape, row: list[Any]) -> Any:
    instance = shape.model.from_db(DEFAULT_DB_ALIAS, shape.names, shape.values(row))
    for name, inner in shape.related:
        setattr(instance, name, _instance(inner, row))
    return instance


def _reader(field: Field[Any, Any]) -> Callable[[Any], Any] | None:
    if isinstance(field, JSONField):
        return orjson.loads
    if isinstance(field, DateTimeField):
        return _in_utc
    if isinstance(field, BooleanField):
        return bool
    return None if isinstance(field, _PLAIN) else field.to_python


def _in_utc(stored: datetime | str) -> datetime:
    """SQLite stores no zone, and gives an annotation as text."""
    moment = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return moment if moment.tzinfo else datetime.combine(moment, moment.time(), UTC)


def _stored(field: Field[Any, Any], value: Any, database: Any) -> Any:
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
