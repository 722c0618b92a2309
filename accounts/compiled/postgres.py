"""Prepared statements through psycopg's libpq interface.

A cursor gives up the GIL half a dozen times a statement, and each time costs a switch of threads.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import psycopg
from psycopg import abc
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.string import TextLoader

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("jsonb", TextLoader)


class _Context(NamedTuple):
    adapters: AdaptersMap
    connection: None = None  # so text is UTF-8 and times are in UTC, as Django sets them


class _Prepared(NamedTuple):
    name: bytes
    transformer: abc.Transformer


_prepared: WeakKeyDictionary[psycopg.Connection[Any], dict[str, _Prepared]] = WeakKeyDictionary()


def run_prepared(connection: psycopg.Connection[Any], sql: str, values: Sequence[Any]) -> list[Any]:
    line, known = connection.pgconn, _prepared.setdefault(connection, {})
    if not connection.autocommit and line.transaction_status == TransactionStatus.IDLE:
        run_command(connection, b"BEGIN")  # psycopg leaves it to the first statement
    is_pooled = connection.prepare_threshold is None
    if sql not in known:
        name = sha256(sql.encode()).hexdigest()[:32].encode()
        numbered = sql % tuple(f"${number}" for number in range(1, len(values) + 1))
        if is_pooled:
            name = numbered.encode()
        else:
            _checked(connection, line.prepare(name, numbered.encode()))
        known[sql] = _Prepared(name, Transformer(_Context(_ADAPTERS)))
    name, transformer = known[sql]
    texts: Any = transformer.dump_sequence(values, [PyFormat.TEXT] * len(values))
    result = _checked(
        connection, (line.exec_params if is_pooled else line.exec_prepared)(name, texts)
    )
    transformer.set_pgresult(result)
    rows = transformer.load_rows(0, result.ntuples, tuple)
    transformer.set_pgresult(None, set_loaders=False)
    return rows


def run_command(connection: psycopg.Connection[Any], command: bytes) -> None:
    _checked(connection, connection.pgconn.exec_(command))


def _checked(connection: psycopg.Connection[Any], result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    if connection.pgconn.status == ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)
