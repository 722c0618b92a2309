"""A queryset that is compiled once, and then run for one key after another."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.transaction import TransactionManagementError

from accounts.compiled.statements import run

M = TypeVar("M", bound=Model)

_KEY = "the key"


class Read(Generic[M]):
    """`query` filters by its argument or not at all. It may use `select_related`, and lock."""

    def __init__(self, query: Callable[[str], QuerySet[M]]) -> None:
        self._query = query

    def all(self, *key: str) -> list[M]:
        plan, database = self._plan, connections[DEFAULT_DB_ALIAS]
        if plan.locks and not database.in_atomic_block:
            raise TransactionManagementError("A row can be locked only in a transaction.")
        found = []
        for row in map(list, run(database, plan.sql, key)):
            for index, convert, column in plan.converters:
                if row[index] is not None:
                    row[index] = convert(row[index], column, database)
            found.append(plan.shape.build(row))
        return found

    def first(self, key: str) -> M | None:
        return next(iter(self.all(key)), None)

    @cached_property
    def _plan(self) -> "_Plan":
        return _Plan(self._query(_KEY).query.get_compiler(DEFAULT_DB_ALIAS))


class _Plan:
    def __init__(self, compiler: Any) -> None:
        self.sql, values = compiler.as_sql()
        if tuple(values) not in ((), (_KEY,)):
            raise ValueError(f"A compiled read takes only its key, and this one has {values}.")
        self.locks = compiler.query.select_for_update
        columns = [column for column, *_ in compiler.select]
        self.shape = _Shape(compiler.klass_info, columns)
        self.converters = [
            (index, _load_json if isinstance(column.target, JSONField) else convert, column)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for convert in converters
        ]


class _Shape:
    """Which of a row's columns make one model, and which make those joined to it."""

    def __init__(self, info: dict[str, Any], columns: Sequence[Any]) -> None:
        indexes, self.model = info["select_fields"], info["model"]
        self.span = slice(indexes[0], indexes[-1] + 1)
        self.names = [column.target.attname for column in columns[self.span]]
        self.key_index = indexes[self.names.index(self.model._meta.pk.attname)]
        self.joined = [
            (_Shape(other, columns), other["local_setter"], other["remote_setter"])
            for other in info.get("related_klass_infos", ())
        ]

    def build(self, row: Sequence[Any]) -> Any:
        if row[self.key_index] is None:  # an outer join found nothing
            return None
        # As unpickling does: the constructor would set each field through its descriptor.
        instance = self.model.__new__(self.model)
        instance.__dict__.update(zip(self.names, row[self.span], strict=True))
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for shape, link, link_back in self.joined:
            link(instance, other := shape.build(row))
            if other is not None:
                link_back(other, instance)
        return instance


def _load_json(text: str, *context: object) -> Any:
    return orjson.loads(text)
