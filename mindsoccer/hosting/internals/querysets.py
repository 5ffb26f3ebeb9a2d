"""What a queryset asks for, and the objects that it gives. Django does not document what they hold."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Field, Model, QuerySet
from django.db.models.base import ModelState


class Selection(NamedTuple):
    # Both as lookups, such as `user__photo`.
    related: set[str]
    deferred: set[str]
    annotations: dict[str, Field[Any, Any]]


def selection_of(queryset: QuerySet[Any]) -> Selection:
    query = queryset.query
    names, are_deferred = query.deferred_loading
    return Selection(
        set(_lookups(query.select_related)),
        set(names) if are_deferred else set(),
        {name: expression.output_field for name, expression in query.annotation_select.items()},
    )


def sql_of(queryset: QuerySet[Any, Any]) -> tuple[str, Sequence[Any]]:
    return queryset.query.sql_with_params()


def loaded(model: type[Model], values: dict[str, Any]) -> Any:
    """As `model.from_db`, but made as unpickling does: `__init__` is most of the cost of reading a row.

    A model that overrides `from_db` must do that work in a method `after_loading`.
    """
    instance = model.__new__(model)
    values["_state"] = state = ModelState()
    state.adding, state.db, state.fields_cache = False, DEFAULT_DB_ALIAS, {}
    instance.__dict__ = values
    if after_loading := getattr(instance, "after_loading", None):
        after_loading()
    return instance


def attach(instance: Model, name: str, related: Model) -> None:
    """As `select_related` does."""
    instance._state.fields_cache[name] = related


def _lookups(tree: dict[str, Any] | bool, path: str = "") -> Iterator[str]:
    for name, below in tree.items() if isinstance(tree, dict) else ():
        yield path + name
        yield from _lookups(below, f"{path}{name}__")
