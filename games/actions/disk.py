"""Noticing that the database's disk is full, and when it has room again.

A full disk can still take the heartbeat, which overwrites one row, while it refuses turns, which
add rows. So any write that fails for lack of room stops the heartbeat, and with it every clock.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError, connection

from games.errors import Unavailable

_FAILED_LATELY = "disk-full"
_REMEMBER_SECONDS = 5  # each sweep that still finds no room renews it
_LEAST_FREE_BYTES = 1024 * 1024
_WRITE_A_MEGABYTE = "CREATE TEMP TABLE room ON COMMIT DROP AS SELECT generate_series(1, 30000)"
# SQLite reports a quota or a limit on file size as a failed write.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


class DiskFullError(OperationalError):
    pass


def is_disk_full() -> bool:
    return _is_short_of_space() or cache.has_key(_FAILED_LATELY)


def shows_full_disk(error: object) -> bool:
    cause = getattr(error, "__cause__", None)
    return (
        isinstance(error, DiskFullError)
        or isinstance(cause, psycopg.errors.DiskFull)
        or getattr(cause, "sqlite_errorcode", None) in _SQLITE_CODES
    )


def note_failure(error: BaseException | None) -> Unavailable:
    """Takes an error from the database, and returns what to tell the player."""
    if not shows_full_disk(error):
        return Unavailable()
    cache.set(_FAILED_LATELY, True, _REMEMBER_SECONDS)
    return Unavailable(is_disk_full=True)


@contextmanager
def requiring_disk_space() -> Iterator[None]:
    try:
        if _is_short_of_space():
            raise DiskFullError(f"less than 1 MB is free in {settings.DATA_DIR}")
        if connection.vendor == "postgresql" and cache.has_key(_FAILED_LATELY):
            with connection.cursor() as cursor:  # PostgreSQL cannot report free space, so try
                cursor.execute(_WRITE_A_MEGABYTE)
        yield
    except OperationalError as error:
        note_failure(error)
        raise


def _is_short_of_space() -> bool:
    return (
        connection.vendor == "sqlite"
        and shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES
    )
