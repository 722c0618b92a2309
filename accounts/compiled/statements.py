"""Running SQL that never changes, in Django's connection and transaction."""

import time
from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def run(database: BaseDatabaseWrapper, sql: str, values: Sequence[Any]) -> list[Any]:
    """Returns its rows. JSON goes in and comes out as text."""
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    began = time.monotonic()
    with database.wrap_database_errors:
        if database.vendor == "postgresql":
            from accounts.compiled.postgres import run_prepared  # SQLite need not load psycopg

            rows = run_prepared(database.connection, sql, values)
        else:
            rows = database.connection.execute(_for_sqlite(sql), values).fetchall()
    if database.queries_logged:
        database.queries_log.append({"sql": sql, "time": f"{time.monotonic() - began:.3f}"})
    return rows


@cache
def _for_sqlite(sql: str) -> str:
    return sql.replace("%s", "?")
