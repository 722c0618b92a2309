"""Inserts and updates of whole rows. They send no signals, and do not read back new ids."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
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
    """In a transaction. PostgreSQL takes them as one statement, so no two may touch one row.
    Rows of one kind keep their order."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        for statement, row in writes:
            pairs = zip(statement.fields, statement.read(row), strict=True)
            run(database, statement.sql, [f.get_db_prep_save(v, database) for f, v in pairs])
        return
    alike: dict[_Statement, list[Model]] = {}
    for statement, row in writes:
        alike.setdefault(statement, []).append(row)
    parts = [each.sql if len(rows) == 1 else each.sql_for_many for each, rows in alike.items()]
    values = [value for each, rows in alike.items() for value in each.values(rows)]
    run(database, _joined(*parts), values)


class _Statement:
    def __init__(self, sql: str, sql_for_many: str, fields: Sequence[Any]) -> None:
        self.sql, self.sql_for_many, self.fields = sql, sql_for_many, fields
        self.read = attrgetter(*(field.attname for field in fields))
        self._columns = [field.column for field in fields]
        self._json_indexes = [n for n, field in enumerate(fields) if isinstance(field, JSONField)]

    def values(self, rows: Sequence[Model]) -> list[Any]:
        """For PostgreSQL: one row's own, or one JSON array of several rows."""
        if len(rows) > 1:
            return [_json([dict(zip(self._columns, self.read(row), strict=True)) for row in rows])]
        values = list(self.read(rows[0]))
        for index in self._json_indexes:
            if values[index] is not None:
                values[index] = _json(values[index])
        return values


@cache
def _insert(model: type[Model], unique: tuple[str, ...]) -> _Statement:
    fields, ending = _all_but_the_key(model), ""
    start = f'INSERT INTO "{model._meta.db_table}" ({_listed("{}", fields)})'
    if unique:
        keys = _listed("{}", [field for field in fields if field.name in unique])
        rest = _listed("{0} = EXCLUDED.{0}", [f for f in fields if f.name not in unique])
        ending = f" ON CONFLICT ({keys}) DO UPDATE SET {rest}"
    return _Statement(
        f"{start} VALUES ({_listed('%s', fields)}){ending}",
        f"{start} SELECT {_listed('{}', fields)} FROM {_sent(model)}{ending}",
        fields,
    )


@cache
def _update(model: type[Model]) -> _Statement:
    fields, key = _all_but_the_key(model), [model._meta.pk]
    start = f'UPDATE "{model._meta.db_table}" AS own SET'
    # The keys are also an array, so that the rows are found by index however the join is made.
    which = _listed("own.{0} = sent.{0} AND own.{0} = ANY(ARRAY(SELECT {0} FROM sent))", key)
    return _Statement(
        f"{start} {_listed('{} = %s', fields)} WHERE {_listed('{} = %s', key)}",
        f"WITH sent AS (SELECT * FROM {_sent(model)}) "
        f"{start} {_listed('{0} = sent.{0}', fields)} FROM sent WHERE {which}",
        fields + key,
    )


@cache
def _joined(*statements: str) -> str:
    if len(statements) == 1:
        return statements[0]
    parts = ", ".join(f"write_{number} AS ({sql})" for number, sql in enumerate(statements))
    return f"WITH {parts} SELECT"


def _sent(model: type[Model]) -> str:
    return f'json_populate_recordset(NULL::"{model._meta.db_table}", %s::json)'


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _all_but_the_key(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _listed(pattern: str, fields: Sequence[Any]) -> str:
    return ", ".join(pattern.format(f'"{field.column}"') for field in fields)
