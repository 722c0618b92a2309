"""Filling a new database from a backup: under the schema of its day, and then migrating it."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from antsite.environment import SetupError
from antsite.hosting.backups.format import FORMAT, Step, known_steps, tables_after
from antsite.hosting.backups.guards import adopt_key, check_key, require_unused_database
from antsite.hosting.startup import make_tables, prepare_database, sole_use_of_schema

_BATCH = 500
_DAMAGED = "That is not a whole Antsite backup, so nothing was restored."


def restore_backup(file: IO[bytes], *, keep_key: bool) -> int:
    """Returns the number of rows. It stores all of them or none."""
    lines = _lines_of(file)
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise SetupError(_DAMAGED)
    try:
        key, steps = header["secret_key"], known_steps(map(tuple, header["migrations"]))
        if not keep_key:
            check_key(key)
        tables = tables_after(steps)
        with sole_use_of_schema():
            require_unused_database(tables)
            _make_schema(steps)
            with transaction.atomic():
                count = _fill(tables, lines)
                if not keep_key:
                    adopt_key(key)
    except (KeyError, TypeError, ValueError, FieldDoesNotExist, ValidationError):
        raise SetupError(_DAMAGED) from None
    prepare_database()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # or the first queries are planned for empty tables
    return count


def _lines_of(file: IO[bytes]) -> Iterator[Any]:
    try:
        yield from map(json.loads, gzip.GzipFile(fileobj=file, mode="rb"))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise SetupError(_DAMAGED) from None


def _make_schema(steps: list[Step]) -> None:
    with suppress(SetupError):  # a newer Antsite's empty tables are dropped like any others
        if known_steps(MigrationRecorder(connection).applied_migrations()) == steps:
            return
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if set(steps) == set(graph.nodes):
        make_tables()
        return
    wanted = dict.fromkeys(earlier for step in steps for earlier in graph.forwards_plan(step))
    executor.migrate(None, [(graph.nodes[step], False) for step in wanted])


def _fill(tables: dict[str, Any], lines: Iterator[Any]) -> int:
    # Permissions and content types are there already, perhaps under other ids.
    _run(connection.ops.sql_flush(no_style(), list(tables)))
    heading: dict[str, Any] = {}
    rows: list[list[Any]] = []
    count = 0
    for entry in lines:  # to the very end, where gzip checks its sum
        is_row = isinstance(entry, list)
        if rows and (not is_row or len(rows) == _BATCH):
            _insert(tables[heading["table"]], heading["fields"], rows)
            count, rows = count + len(rows), []
        if is_row:
            rows.append(entry)
        else:
            heading = entry
    if rows or heading != {"rows": count}:
        raise SetupError(_DAMAGED)
    connection.check_constraints()
    _run(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
    return count


def _insert(model: Any, names: list[str], rows: list[list[Any]]) -> None:
    """In SQL, since saving a model renews its timestamps and hashes its secrets again."""
    table, quote = model._meta.db_table, connection.ops.quote_name
    fields = [model._meta.get_field(name) for name in names]
    columns = ", ".join(quote(field.column) for field in fields)
    statement = f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    stored = [[_stored(*pair) for pair in zip(fields, row, strict=True)] for row in rows]
    try:
        with connection.cursor() as cursor:
            cursor.executemany(statement, stored)
    except DataError as error:
        cause = str(error).partition("\n")[0]
        raise SetupError(f"A row of {table} does not fit this database: {cause}") from None


def _stored(field: Any, value: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
