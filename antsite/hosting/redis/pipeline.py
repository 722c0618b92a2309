"""What every turn asks of Redis, in one round trip on the thread's own connection.

Through redis-py's client and pool, a command costs three times the CPU.
"""

import threading
from collections.abc import Sequence
from typing import Any

import hiredis
import redis
from django.conf import settings

Command = tuple[Any, ...]

_own = threading.local()


def run_commands(commands: Sequence[Command]) -> list[Any]:
    if not hasattr(_own, "connection"):
        assert settings.REDIS_URL
        pool = redis.ConnectionPool.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS)
        _own.connection = pool.make_connection()
    try:
        return _run_on(_own.connection, commands)
    except redis.ConnectionError:  # Redis may have restarted since the last command
        return _run_on(_own.connection, commands)


def _run_on(connection: Any, commands: Sequence[Command]) -> list[Any]:
    try:
        packed = b"".join(map(hiredis.pack_command, commands))
        connection.send_packed_command([packed], check_health=False)
        return [connection.read_response() for _ in commands]
    except BaseException:
        connection.disconnect()  # or an unread reply would answer the next command
        raise
