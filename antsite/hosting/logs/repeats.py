"""An outage is no bug: it gets one line now and then, and no traceback."""

import logging
import sys
import time

import psycopg
from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerError

from games.actions.disk import shows_full_disk

_REPEAT_SECONDS = 30
_MOST_REMEMBERED = 1000
_LOST_SERVER = ("08", "53", "57P")  # SQLSTATEs: the connection, resources, shutting down


def _outage_behind(error: object) -> str | None:
    if shows_full_disk(error):
        return "The database's disk is full, so every clock is stopped"
    if isinstance(error, OperationalError | InterfaceError):
        error = error.__cause__
    if isinstance(error, psycopg.OperationalError):
        is_lost = not error.sqlstate or error.sqlstate.startswith(_LOST_SERVER)
        return "The database is not answering" if is_lost else None
    redis = sys.modules.get("redis.exceptions")  # loaded only on a site that has Redis
    lost_redis = (redis.ConnectionError, redis.TimeoutError) if redis else ()
    return "Redis is not answering" if isinstance(error, (*lost_redis, BrokerError)) else None


class RepeatFilter(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        raised = record.exc_info[1] if record.exc_info else None
        for error in (raised, *(record.args if isinstance(record.args, tuple) else ())):
            if outage := _outage_behind(error):
                cause = str(error).partition("\n")[0]
                record.msg, record.args = "%s: %s", (outage, cause)
                record.exc_info = record.exc_text = None
                return self._is_news(outage)
        if raised:
            return True
        if getattr(record, "status_code", None) == 503:  # Django's word on each refused request
            return False
        return self._is_news(record.getMessage())

    def _is_news(self, subject: str) -> bool:
        now = time.monotonic()
        if now - self._said_at.get(subject, -_REPEAT_SECONDS) < _REPEAT_SECONDS:
            return False
        if len(self._said_at) >= _MOST_REMEMBERED:
            self._said_at.clear()
        self._said_at[subject] = now
        return True
