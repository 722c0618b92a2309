"""Django's PostgreSQL backend, failing at once while the server is down.

Left alone, the pool makes each request wait out its whole time-out, and tries the server ever
more rarely, so that it can stay down for minutes after the server is back.
"""

import logging
import time
from typing import Any, ClassVar, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus
from psycopg_pool import PoolTimeout

from antsite.hosting.postgres import watchdog
from games.sql.running import is_direct, run_command

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.25
_LOOK_SECONDS = 0.05  # how often a waiting request looks whether the server is known to be down
_PATIENCE_SECONDS = 5  # for one that is only slow


class _Persistent(psycopg.Connection[Any]):
    """Made in the pool's own threads, which have nothing better to do than try again."""

    failure: ClassVar[str | None] = None

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        while True:
            try:
                connection = super().connect(*args, **kwargs)
                watchdog.watch(connection)
                if is_direct(connection):
                    # It would spend 0.1 s or more compiling a list's filters, to read one page.
                    run_command(connection, b"SET jit = off")
            except psycopg.OperationalError as error:
                _Persistent.failure = str(error).partition("\n")[0]
                time.sleep(_RETRY_SECONDS)
                continue
            if _Persistent.failure:
                _Persistent.failure = None
                logger.warning("The database is back.")
            return connection


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool.update(connection_class=_Persistent, timeout=_LOOK_SECONDS)
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            if watchdog.frozen.is_set():
                raise psycopg.OperationalError("the server has gone silent")
            # A server that refuses more connections may still serve those that it has.
            failure = _Persistent.failure
            if failure and self.pool and not self.pool.get_stats()["pool_available"]:
                raise psycopg.OperationalError(failure)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > give_up:
                    raise psycopg.OperationalError("the server accepts no connection") from None
                continue
            if not self.pool or _is_open(connection):
                return connection
            self.pool.putconn(connection)  # which replaces it

    def commit(self) -> None:
        """In one call to libpq, which leaves psycopg nothing to wait for."""
        self.validate_no_atomic_block()
        if self.connection and self.connection.pgconn.transaction_status != TransactionStatus.IDLE:
            with self.wrap_database_errors:
                run_command(self.connection, b"COMMIT")
        super().commit()

    def chunked_cursor(self) -> Any:
        """Between transactions a pooler may switch connections, and lose the server's cursor."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()


def _is_open(connection: psycopg.Connection[Any]) -> bool:
    """Whether the server has not hung up. Unlike Django's health check, it takes no round trip."""
    try:
        connection.pgconn.consume_input()  # its farewell, if any
        connection.pgconn.consume_input()  # and then the end of the stream
    except psycopg.OperationalError:
        connection.close()
        return False
    return True
