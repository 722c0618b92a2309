"""Unchanging statements for any number of rows, each kind of which is sent as one JSON array."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from games.sql.running import run

_UNCHANGED = (
    "SELECT t.id FROM {table} t JOIN {sent} sent ON t.id = sent.id WHERE t.version = sent.version"
)
# As a plain join, PostgreSQL would expect 100 rows, and read a table of thousands whole.
_LOCK_UNCHANGED = (
    "SELECT t.id FROM {sent} sent, LATERAL (SELECT id FROM {table} "
    "WHERE id = sent.id AND version = sent.version FOR NO KEY UPDATE SKIP LOCKED) t"
)
_UPDATE = "UPDATE {table} AS t SET {changes} FROM {sent} sent WHERE t.id = sent.id AND t.{is_taken}"
_INSERT = "INSERT INTO {table} ({columns}) SELECT {columns} FROM {sent} sent WHERE {is_taken}"


class Batch(NamedTuple):
    """One statement. `owner` names the field that holds the id of each row's versioned row."""

    pattern: str
    model: type[Model]
    names: tuple[str, ...]
    owner: str = "id"


def updates(model: type[Model], names: tuple[str, ...], owner: str = "id") -> Batch:
    return Batch(_UPDATE, model, tuple(dict.fromkeys(("id", owner, *names))), owner)


def inserts(model: type[Model], owner: str) -> Batch:
    names = tuple(field.name for field in model._meta.concrete_fields if not field.primary_key)
    return Batch(_INSERT, model, names, owner)


def write_if_unchanged(
    model: type[Model], versions: Mapping[str, int], writes: Mapping[Batch, Sequence[Model]]
) -> set[str]:
    """Commits the rows whose owners still have these versions, and returns those owners' ids.

    On PostgreSQL it is one exchange, and leaves out an owner that is locked.
    """
    database = connections[DEFAULT_DB_ALIAS]
    is_postgres = database.vendor == "postgresql"
    fence = Batch(_LOCK_UNCHANGED if is_postgres else _UNCHANGED, model, ("id", "version"))
    fenced = _sent(fence, versions.items())
    sent = {batch: _sent(batch, _values(batch, rows)) for batch, rows in writes.items() if rows}
    if is_postgres:
        return {row[0] for row in run(database, _as_one(fence, *sent), [fenced, *sent.values()])}
    with transaction.atomic():
        ids = {row[0] for row in run(database, _filled(fence, database.vendor), [fenced])}
        for batch, rows in sent.items():
            run(database, _filled(batch, database.vendor), [rows, _json(ids)])
    return ids


def _values(batch: Batch, rows: Sequence[Model]) -> Iterable[Sequence[Any]]:
    return ([getattr(row, field.attname) for field in _fields(batch)] for row in rows)


def _sent(batch: Batch, rows: Iterable[Sequence[Any]]) -> str:
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    return _json(
        [
            {
                field.column: adapt(value) if isinstance(value, datetime) else value
                for field, value in zip(_fields(batch), row, strict=True)
            }
            for row in rows
        ]
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _fields(batch: Batch) -> tuple[Any, ...]:
    return tuple(map(batch.model._meta.get_field, batch.names))


@cache
def _as_one(*batches: Batch) -> str:
    fence, *writes = (_filled(batch, "postgresql") for batch in batches)
    parts = [f"taken AS ({fence})"]
    parts += [f"write_{number} AS ({sql})" for number, sql in enumerate(writes)]
    return f"WITH {', '.join(parts)} SELECT id FROM taken"


@cache
def _filled(batch: Batch, vendor: str) -> str:
    table, columns = f'"{batch.model._meta.db_table}"', [field.column for field in _fields(batch)]
    owner = columns[batch.names.index(batch.owner)]
    if vendor == "postgresql":
        sent = f"(SELECT * FROM jsonb_populate_recordset(NULL::{table}, %s))"
        taken = "= ANY(ARRAY(SELECT id FROM taken))"
    else:
        picks = ", ".join(f"json_extract(value, '$.{name}') AS \"{name}\"" for name in columns)
        sent, taken = f"(SELECT {picks} FROM json_each(%s))", "IN (SELECT value FROM json_each(%s))"
    return batch.pattern.format(
        table=table,
        sent=sent,
        is_taken=f'"{owner}" {taken}',
        columns=", ".join(f'"{name}"' for name in columns),
        changes=", ".join(
            f'"{name}" = sent."{name}"' for name in columns if name not in ("id", owner)
        ),
    )
