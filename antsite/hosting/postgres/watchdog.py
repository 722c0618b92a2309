"""Ending the wait for a server that is frozen, and whose kernel keeps its connections open.

No time-out can do it. The server's own stop with the server, and one in the client could not
tell a frozen server from a long statement. So while a statement waits, a new connection asks.
"""

import selectors
import socket
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from typing import Any
from weakref import WeakSet

import psycopg
from django.db import connection as database
from psycopg.pq import TransactionStatus

_LOOK_SECONDS = 0.5
_LOOKS_BEFORE_ASKING = 4
_ANSWER_SECONDS = 4

frozen = threading.Event()
_watched: WeakSet[psycopg.Connection[Any]] = WeakSet()
_guard = threading.Lock()


def watch(connection: psycopg.Connection[Any]) -> None:
    with _guard:
        _watched.add(connection)


@cache
def start() -> None:
    """For a process that serves or runs jobs. A migration or a backup may as well wait."""
    options = database.get_connection_params() | {"connect_timeout": _ANSWER_SECONDS}
    threading.Thread(target=_keep_watching, args=[options], name="watchdog", daemon=True).start()


def _keep_watching(options: dict[str, Any]) -> None:
    looks: Counter[psycopg.Connection[Any]] = Counter()
    while True:
        time.sleep(_LOOK_SECONDS)
        looks = Counter({each: looks[each] + 1 for each in _waiting()})
        if frozen.is_set() or _LOOKS_BEFORE_ASKING in looks.values():
            looks.clear()
            if _is_silent(options):
                frozen.set()
                for each in _waiting():
                    _cut(each)
            else:
                frozen.clear()


def _waiting() -> list[psycopg.Connection[Any]]:
    with _guard:
        return [c for c in _watched if c.pgconn.transaction_status == TransactionStatus.ACTIVE]


def _is_silent(options: dict[str, Any]) -> bool:
    began = time.monotonic()
    try:
        with closing(psycopg.connect(**options)) as probe, selectors.DefaultSelector() as answer:
            probe.pgconn.send_query(b"SELECT 1")  # since a pooler lets us in without the server
            answer.register(probe, selectors.EVENT_READ)
            return not answer.select(_ANSWER_SECONDS)
    except (psycopg.Error, OSError):
        return time.monotonic() - began > _ANSWER_SECONDS - 1  # a prompt refusal is an answer


def _cut(connection: psycopg.Connection[Any]) -> None:
    """Its thread then reads the end of the stream. Closing it would free what that thread uses."""
    with (
        suppress(psycopg.Error, OSError),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as duplicate,
    ):
        duplicate.shutdown(socket.SHUT_RDWR)
