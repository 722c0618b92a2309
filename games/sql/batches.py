"""One unchanging statement for any number of rows, which are sent as one JSON array."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from games.sql.running import run

Fields = tuple[Any, ...]


def lock_unchanged(model: type[Model], versions: Mapping[str, int]) -> set[str]:
    """Locks the rows that still have these versions, but waits for none. Returns their ids."""
    sql = (
        "SELECT t.id FROM {table} t JOIN {sent} sent ON t.id = sent.id "
        "WHERE t.version = sent.version"
    )
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        sql += " FOR NO KEY UPDATE OF t SKIP LOCKED"
    return {row[0] for row in _run(sql, _fields(model, ("id", "version")), versions.items())}


def update_all(rows: Sequence[Model], names: tuple[str, ...]) -> None:
    if rows:
        sql = "UPDATE {table} SET {changes} FROM {sent} sent WHERE {table}.id = sent.id"
        _write(sql, _fields(type(rows[0]), ("id", *names)), rows)


def insert_all(rows: Sequence[Model]) -> None:
    if rows:
        fields = tuple(field for field in rows[0]._meta.concrete_fields if not field.primary_key)
        _write("INSERT INTO {table} ({columns}) SELECT {columns} FROM {sent} sent", fields, rows)


def _write(sql: str, fields: Fields, rows: Sequence[Model]) -> None:
    _run(sql, fields, ([getattr(row, field.attname) for field in fields] for row in rows))


def _run(sql: str, fields: Fields, rows: Iterable[Sequence[Any]]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    sent = [
        {
            field.column: adapt(value) if isinstance(value, datetime) else value
            for field, value in zip(fields, row, strict=True)
        }
        for row in rows
    ]
    return run(
        database, _filled(sql, fields, database.vendor), [msgspec.json.encode(sent).decode()]
    )


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> Fields:
    return tuple(map(model._meta.get_field, names))


@cache
def _filled(sql: str, fields: Fields, vendor: str) -> str:
    table, columns = f'"{fields[0].model._meta.db_table}"', [field.column for field in fields]
    if vendor == "postgresql":
        sent = f"(SELECT * FROM jsonb_populate_recordset(NULL::{table}, %s))"
    else:
        picks = ", ".join(f"json_extract(value, '$.{name}') AS \"{name}\"" for name in columns)
        sent = f"(SELECT {picks} FROM json_each(%s))"
    return sql.format(
        table=table,
        sent=sent,
        columns=", ".join(f'"{name}"' for name in columns),
        changes=", ".join(f'"{name}" = sent."{name}"' for name in columns if name != "id"),
    )
