"""Inserts and updates of whole rows. They send no signals, and do not read back new ids."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import JSONField, Model

from games.sql.running import run


class Write(NamedTuple):
    statement: "_Statement"
    row: Model  # read only when it is written


def insert(row: Model, *, replacing: tuple[str, ...] = ()) -> Write:
    """`replacing` names unique fields: a row that has the same is overwritten."""
    return Write(_insert(type(row), replacing), row)


def update(row: Model) -> Write:
    return Write(_update(type(row)), row)


def write_together(writes: Sequence[Write]) -> None:
    """In a transaction. PostgreSQL takes them as one statement, so no two may touch one row."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        values = [value for each, row in writes for value in each.values(row, database)]
        run(database, _joined(*(write.statement for write in writes)), values)
    else:
        for statement, row in writes:
            run(database, statement.sql, statement.values(row, database))


class _Statement:
    def __init__(self, sql: str, fields: Sequence[Any]) -> None:
        self.sql, self.fields = sql, fields
        self.read = attrgetter(*(field.attname for field in fields))
        self.json_indexes = [n for n, field in enumerate(fields) if isinstance(field, JSONField)]

    def values(self, row: Model, database: BaseDatabaseWrapper) -> list[Any]:
        values = list(self.read(row))
        if database.vendor != "postgresql":
            pairs = zip(self.fields, values, strict=True)
            return [field.get_db_prep_save(value, database) for field, value in pairs]
        for index in self.json_indexes:
            if values[index] is not None:
                values[index] = msgspec.json.encode(values[index]).decode()
        return values


@cache
def _insert(model: type[Model], unique: tuple[str, ...]) -> _Statement:
    fields = _all_but_the_key(model)
    sql = (
        f'INSERT INTO "{model._meta.db_table}" ({_listed("{}", fields)}) '
        f"VALUES ({_listed('%s', fields)})"
    )
    if unique:
        keys = _listed("{}", [field for field in fields if field.name in unique])
        rest = _listed("{0} = EXCLUDED.{0}", [f for f in fields if f.name not in unique])
        sql += f" ON CONFLICT ({keys}) DO UPDATE SET {rest}"
    return _Statement(sql, fields)


@cache
def _update(model: type[Model]) -> _Statement:
    fields, key = _all_but_the_key(model), [model._meta.pk]
    changes, which = _listed("{} = %s", fields), _listed("{} = %s", key)
    return _Statement(f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {which}', fields + key)


@cache
def _joined(*statements: _Statement) -> str:
    *others, last = (statement.sql for statement in statements)
    parts = ", ".join(f"write_{number} AS ({sql})" for number, sql in enumerate(others))
    return f"WITH {parts} {last}" if others else last


def _all_but_the_key(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _listed(pattern: str, fields: Sequence[Any]) -> str:
    return ", ".join(pattern.format(f'"{field.column}"') for field in fields)
