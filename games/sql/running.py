"""Running SQL that never changes, in Django's connection and transaction.

On PostgreSQL it goes through `psycopg.pq`. A cursor gives up the GIL half a dozen times a
statement, and each time costs a switch of threads.
"""

import time
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.pq import ConnStatus, DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.string import TextLoader

Connection = psycopg.Connection[Any]

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("jsonb", TextLoader)
_known: WeakKeyDictionary[Connection, tuple[bool, dict[str, Any]]] = WeakKeyDictionary()


class _Context(NamedTuple):
    adapters: AdaptersMap = _ADAPTERS
    connection: None = None  # so text is UTF-8 and times are in UTC, as Django sets them


def run(database: BaseDatabaseWrapper, sql: str, values: Sequence[Any]) -> list[Any]:
    """Returns its rows. JSON goes in and comes out as text."""
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    began = time.monotonic()
    with database.wrap_database_errors:
        if database.vendor == "postgresql":
            rows = _run_on_postgres(database.connection, sql, values)
        else:
            rows = database.connection.execute(sql.replace("%s", "?"), values).fetchall()
    if database.queries_logged:
        database.queries_log.append({"sql": sql, "time": f"{time.monotonic() - began:.3f}"})
    return rows


def run_command(connection: Connection, command: bytes) -> PGresult:
    return _checked(connection, connection.pgconn.exec_(command))


def _run_on_postgres(connection: Connection, sql: str, values: Sequence[Any]) -> list[Any]:
    if connection not in _known:
        _known[connection] = _is_direct(connection), {}
    libpq, (prepares, known) = connection.pgconn, _known[connection]
    name, numbered = _named(sql, len(values))
    if not connection.autocommit and libpq.transaction_status == TransactionStatus.IDLE:
        run_command(connection, b"BEGIN")  # psycopg leaves it to the first statement
    if sql not in known:
        if prepares:
            _checked(connection, libpq.prepare(name, numbered))
        known[sql] = Transformer(_Context())
    transformer = known[sql]
    texts = transformer.dump_sequence(values, [PyFormat.TEXT] * len(values))
    result = libpq.exec_prepared(name, texts) if prepares else libpq.exec_params(numbered, texts)
    transformer.set_pgresult(_checked(connection, result))
    rows: list[Any] = transformer.load_rows(0, result.ntuples, tuple)
    transformer.set_pgresult(None, set_loaders=False)
    return rows


def _is_direct(connection: Connection) -> bool:
    """A pooler makes up a process id, and may run each transaction on another connection to the
    server, where nothing has been prepared."""
    answer = run_command(connection, b"SELECT pg_backend_pid()")
    return answer.get_value(0, 0) == b"%d" % connection.pgconn.backend_pid


@cache
def _named(sql: str, count: int) -> tuple[bytes, bytes]:
    numbered = (sql % tuple(f"${number + 1}" for number in range(count))).encode()
    return sha256(numbered).hexdigest()[:32].encode(), numbered


def _checked(connection: Connection, result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    state = result.error_field(DiagnosticField.SQLSTATE)
    if state is None or connection.pgconn.status == ConnStatus.BAD:
        raise psycopg.OperationalError(connection.pgconn.error_message.decode(errors="replace"))
    raise psycopg.errors.lookup(state.decode())(result.error_message.decode(errors="replace"))
