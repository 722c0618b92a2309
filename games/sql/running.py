"""Running SQL that never changes, in Django's connection and transaction.

On PostgreSQL it goes through `psycopg.pq`. A cursor gives up the GIL half a dozen times a
statement, and each time costs a switch of threads.
"""

import time
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import psycopg
import psycopg.abc
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.pq import ConnStatus, DiagnosticField, Escaping, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.string import TextLoader

Connection = psycopg.Connection[Any]

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("jsonb", TextLoader)


class _Context(NamedTuple):
    adapters: AdaptersMap = _ADAPTERS
    connection: None = None  # so text is UTF-8 and times are in UTC, as Django sets them


class _Statement(NamedTuple):
    name: bytes | None  # if it is prepared
    numbered: bytes
    transformer: psycopg.abc.Transformer


_known: WeakKeyDictionary[Connection, tuple[bool, dict[str, _Statement]]] = WeakKeyDictionary()


def run(database: BaseDatabaseWrapper, sql: str, values: Sequence[Any]) -> list[Any]:
    """Returns its rows. JSON goes in and comes out as text."""
    if database.vendor == "postgresql":
        return _run(database, _on_postgres, sql, values)
    return _run(database, _on_sqlite, sql, values)


def run_after(database: BaseDatabaseWrapper, first: str, sql: str, key: str) -> list[Any]:
    """Two statements that take only the key, if anything, in one exchange with PostgreSQL."""
    return _run(database, _both_on_postgres, sql, first, key)


def run_command(connection: Connection, command: bytes) -> PGresult:
    return _checked(connection, connection.pgconn.exec_(command))


def _run(
    database: BaseDatabaseWrapper, how: Callable[..., list[Any]], sql: str, *more: object
) -> list[Any]:
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    began = time.monotonic()
    with database.wrap_database_errors:
        rows = how(database.connection, sql, *more)
    if database.queries_logged:
        database.queries_log.append({"sql": sql, "time": f"{time.monotonic() - began:.3f}"})
    return rows


def _on_sqlite(connection: Any, sql: str, values: Sequence[Any]) -> list[Any]:
    rows: list[Any] = connection.execute(sql.replace("%s", "?"), values).fetchall()
    return rows


def _on_postgres(connection: Connection, sql: str, values: Sequence[Any]) -> list[Any]:
    if _must_begin(connection):
        run_command(connection, b"BEGIN")
    libpq, (name, numbered, transformer) = connection.pgconn, _statement(connection, sql)
    texts: Any = transformer.dump_sequence(values, [PyFormat.TEXT] * len(values))
    result = libpq.exec_prepared(name, texts) if name else libpq.exec_params(numbered, texts)
    return _rows(transformer, _checked(connection, result))


def _both_on_postgres(connection: Connection, sql: str, first: str, key: str) -> list[Any]:
    literal = Escaping(connection.pgconn).escape_literal(key.encode())
    commands = [b"BEGIN"] if _must_begin(connection) else []
    for each in (first, sql):
        if "%s" not in each:
            commands.append(each.encode())
            continue
        name, numbered, transformer = _statement(connection, each)
        commands.append(
            b'EXECUTE "%b"(%b)' % (name, literal) if name else numbered.replace(b"$1", literal)
        )
    return _rows(transformer, run_command(connection, b";".join(commands)))


def _must_begin(connection: Connection) -> bool:
    """psycopg leaves that to a transaction's first statement."""
    is_idle = connection.pgconn.transaction_status == TransactionStatus.IDLE
    return is_idle and not connection.autocommit


def _statement(connection: Connection, sql: str) -> _Statement:
    if (session := _known.get(connection)) is None:
        session = _known[connection] = is_direct(connection), {}
    prepares, known = session
    if sql not in known:
        numbered = (sql % tuple(f"${n + 1}" for n in range(sql.count("%s")))).encode()
        name = sha256(numbered).hexdigest()[:32].encode() if prepares else None
        if name:
            _checked(connection, connection.pgconn.prepare(name, numbered))
        known[sql] = _Statement(name, numbered, Transformer(_Context()))
    return known[sql]


def _rows(transformer: psycopg.abc.Transformer, result: PGresult) -> list[Any]:
    # A statement's columns never change, so its loaders are looked up once.
    is_new = transformer.pgresult is None
    transformer.set_pgresult(result, set_loaders=is_new)
    rows: list[Any] = transformer.load_rows(0, result.ntuples, tuple)
    return rows


def is_direct(connection: Connection) -> bool:
    """A pooler makes up a process id, and may run each transaction on another connection to the
    server, where nothing has been prepared."""
    answer = run_command(connection, b"SELECT pg_backend_pid()")
    return answer.get_value(0, 0) == b"%d" % connection.pgconn.backend_pid


def _checked(connection: Connection, result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    state = result.error_field(DiagnosticField.SQLSTATE)
    if state is None or connection.pgconn.status == ConnStatus.BAD:
        raise psycopg.OperationalError(connection.pgconn.error_message.decode(errors="replace"))
    raise psycopg.errors.lookup(state.decode())(result.error_message.decode(errors="replace"))
