"""Prepared reads, which are querysets compiled once."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    DateTimeField,
    Field,
    ForeignKey,
    Func,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
    Subquery,
    TextField,
)
from django.db.models.expressions import RawSQL

from mindsoccer.hosting.internals.querysets import Selection, attach, loaded, selection_of, sql_of
from mindsoccer.hosting.prepared.writes import quoted, stored

M = TypeVar("M", bound=Model)
Value = int | str | datetime

# What every database gives as it is.
_PLAIN = (CharField, ForeignKey, IntegerField, TextField)
_PACKING = {
    "postgresql": "JSON_AGG(JSON_BUILD_ARRAY(%(expressions)s))::text",
    "sqlite": "JSON_GROUP_ARRAY(JSON_ARRAY(%(expressions)s))",
}


class _Argument:
    def __init__(self, index: int) -> None:
        self.index = index


class _Shape(NamedTuple):
    """Where a row holds one object."""

    model: type[Model]
    names: list[str]
    # Picks a value for each of `names`, which leave out the deferred fields.
    values: Callable[[list[Any]], Sequence[Any]]
    # For each foreign key that is selected with it.
    related: list[tuple[str, "_Shape"]]


class _Layout(Generic[M]):
    """The columns to ask for, and how a row of them becomes an object."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        selection = selection_of(queryset)
        self.columns = columns = dict(selection.annotations)
        self.annotations = [(name, index) for index, name in enumerate(columns)]
        self.shape = _shape(queryset.model, selection, columns)
        self.readers = [(index, read) for index, field in enumerate(columns.values()) if (read := _reader(field))]

    def objects(self, rows: Iterable[Sequence[Any]]) -> list[M]:
        found = []
        for values in rows:
            row = list(values)
            for index, read in self.readers:
                if row[index] is not None:
                    row[index] = read(row[index])
            found.append(instance := _instance(self.shape, row))
            for name, index in self.annotations:
                setattr(instance, name, row[index])
        return found


class Prepared(Generic[M]):
    """A query for each of whose arguments `build` is given a stand-in.

    It may `annotate`, `defer` and `select_related`.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, *arguments: Value) -> list[M]:
        layout, sql, params = self._plan
        return layout.objects(_fetch(sql, params, arguments))

    def get(self, *arguments: Value) -> M:
        for found in self(*arguments):
            return found
        model: Any = self._plan[0].shape.model
        raise model.DoesNotExist(f"{model.__name__} matching query does not exist.")

    def under(self, name: str, parent: Model) -> list[M]:
        """For a query of one parent's rows, by its id. As with a related manager, their key `name` is that object."""
        children = self(parent.pk)
        for child in children:
            attach(child, name, parent)
        return children

    def counting(self, counter: str, *arguments: Value, **values: Any) -> list[M]:
        """Adds one to the field `counter` and sets `values`, in the statement that reads. The query may not join."""
        layout, sql, params = self._plan
        meta, database = layout.shape.model._meta, connections[DEFAULT_DB_ALIAS]
        table, count = quoted(meta.db_table), quoted(counter)
        columns, _, condition = sql.removeprefix("SELECT ").rpartition(f" FROM {table} WHERE ")
        changes = ", ".join([f"{count} = {count} + 1", *(f"{quoted(name)} = %s" for name in values)])
        new = [stored(meta.get_field(name), value, database) for name, value in values.items()]
        cut = columns.count("%s")
        sql = f"UPDATE {table} SET {changes} WHERE {condition} RETURNING {columns}"
        return layout.objects(_fetch(sql, [*new, *params[cut:], *params[:cut]], arguments))

    @cached_property
    def _plan(self) -> tuple[_Layout[M], str, Sequence[Any]]:
        queryset = self._build(*_stand_ins(self._build.__code__.co_argcount))
        layout = _Layout(queryset)
        return layout, *_compiled(queryset.values_list(*layout.columns))


class Packed(Generic[M]):
    """A subquery's objects as one annotation, so that a statement brings a row's children with it.

    They come in no order, and may have no JSON field.
    """

    def __init__(self, build: Callable[[], QuerySet[M]]) -> None:
        self._build = build

    def annotation(self) -> Subquery:
        template = _PACKING[connections[DEFAULT_DB_ALIAS].vendor]
        rows = Func(*self._layout.columns, template=template, output_field=JSONField())
        return Subquery(self._build().order_by().values(rows=rows))

    def objects(self, annotation: list[list[Any]] | None) -> list[M]:
        return self._layout.objects(annotation or ())

    @cached_property
    def _layout(self) -> _Layout[M]:
        return _Layout(self._build())


class PreparedRows:
    """As `Prepared`, for a `values_list` of whole numbers or text, with any number of arguments."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._statement = cache(lambda count: _compiled(build(*_stand_ins(count))))

    def __call__(self, *arguments: Value) -> list[tuple[Any, ...]]:
        try:
            return _fetch(*self._statement(len(arguments)), arguments)
        except EmptyResultSet:
            return []


class PreparedIds:
    """For a query of one column of whole numbers."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._rows = PreparedRows(build)

    def __call__(self, *arguments: Value) -> list[int]:
        return [row[0] for row in self._rows(*arguments)]


def _stand_ins(count: int) -> list[RawSQL]:
    return [RawSQL("%s", [_Argument(index)]) for index in range(count)]


def _compiled(queryset: QuerySet[Any, Any]) -> tuple[str, Sequence[Any]]:
    """With its constant words, such as a status, written in.

    SQLite plans a statement again at each run if a parameter's value could let it use a partial index.
    """
    sql, params = sql_of(queryset)
    blanks = tuple(f"'{param}'" if _is_word(param) else "%s" for param in params)
    return sql.replace("%%", "%%%%") % blanks, [param for param in params if not _is_word(param)]


def _is_word(param: object) -> bool:
    return isinstance(param, str) and (not param or param.isidentifier())


def _fetch(sql: str, params: Sequence[Any], arguments: Sequence[Value]) -> list[tuple[Any, ...]]:
    sql, names = _named(sql, len(params))
    arguments = [_moment(each) if type(each) is datetime else each for each in arguments]
    values = (arguments[param.index] if type(param) is _Argument else param for param in params)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, dict(zip(names, values, strict=True)))
        # Django wraps `fetchall` anew at each call.
        return list(cursor)


def _moment(value: datetime) -> Any:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)


@lru_cache(maxsize=1024)
def _named(sql: str, count: int) -> tuple[str, list[str]]:
    """Django searches a statement for unnamed parameters more slowly than SQLite runs it."""
    names = [f"p{index}" for index in range(count)]
    return sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in names), names


def _shape(model: type[Model], selection: Selection, columns: dict[str, Field[Any, Any]], path: str = "") -> _Shape:
    """Adds the model's fields to `columns`."""
    names, places, related = [], [], []
    for field in model._meta.get_fields():
        if not (isinstance(field, Field) and field.concrete) or field.many_to_many:
            continue
        if (lookup := path + field.name) in selection.deferred:
            continue
        names.append(field.attname)
        places.append(len(columns))
        columns[lookup] = field
        if lookup in selection.related and field.related_model:
            related.append((field.name, _shape(field.related_model, selection, columns, f"{lookup}__")))
    return _Shape(model, names, itemgetter(*places), related)


def _instance(shape: _Shape, row: list[Any]) -> Any:
    instance = loaded(shape.model, dict(zip(shape.names, shape.values(row), strict=True)))
    for name, inner in shape.related:
        if getattr(instance, f"{name}_id") is not None:
            attach(instance, name, _instance(inner, row))
    return instance


def _reader(field: Field[Any, Any]) -> Callable[[Any], Any] | None:
    if isinstance(field, JSONField):
        return orjson.loads
    if isinstance(field, DateTimeField):
        return _in_utc
    if isinstance(field, BooleanField):
        return bool
    return None if isinstance(field, _PLAIN) else field.to_python


def _in_utc(value: datetime | str) -> datetime:
    """SQLite stores no zone, and gives an annotation as text."""
    moment = datetime.fromisoformat(value) if isinstance(value, str) else value
    return moment if moment.tzinfo else datetime.combine(moment, moment.time(), UTC)
