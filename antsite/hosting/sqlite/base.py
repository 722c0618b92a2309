"""Django's SQLite backend, whose writers in one process queue in order of arrival.

SQLite has no queue. A writer that finds the file locked sleeps ever longer between tries, so on a
busy site newcomers keep passing it, and the sweep can wait so long that races stop.
"""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.sqlite3 import base

from antsite.environment import SetupError

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


class FairLock:
    """It passes straight to whoever has waited longest, which `threading.Lock` does not promise."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self.line: deque[threading.Event] = deque()  # the first holds it

    def acquire(self, seconds: float, *, goes_next: bool = False) -> bool:
        with self._guard:
            self.line.insert(1 if goes_next else len(self.line), own := threading.Event())
            self.line[0].set()
        try:
            if own.wait(seconds):
                return True
        except BaseException:
            self._leave(own)
            raise
        self._leave(own)
        return False

    def release(self) -> None:
        self._leave(self.line[0])

    def _leave(self, place: threading.Event) -> None:
        with self._guard:
            self.line.remove(place)
            if self.line:
                self.line[0].set()


_locks: dict[str, FairLock] = {}  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    writes_first = False  # set for a live match's verdicts, which players are waiting to see
    _held: FairLock | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if settings.MOVED_MARK.exists():
            raise SetupError(
                "This site has moved to PostgreSQL, so set DATABASE_URL. "
                f"To go back to its old data, delete {settings.MOVED_MARK}."
            )
        return super().get_new_connection(conn_params)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if not self._held and sql.startswith(_WRITES):
            lock = _locks.setdefault(str(self.settings_dict["NAME"]), FairLock())
            if not lock.acquire(
                self.settings_dict["OPTIONS"]["timeout"], goes_next=self.writes_first
            ):
                raise OperationalError("database is locked")
            self._held = lock
        try:
            return execute(sql, *args)
        finally:
            self._pass_on_if_done()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._pass_on_if_done()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._pass_on_if_done()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._pass_on()

    def _pass_on_if_done(self) -> None:
        if self._held and not self.connection.in_transaction:
            self._pass_on()

    def _pass_on(self) -> None:
        lock, self._held = self._held, None
        if lock:
            lock.release()
