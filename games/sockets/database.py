"""Database work from the event loop, in a bounded pool of threads that takes the urgent first."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from enum import IntEnum
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection

from games.sockets.live.lateness import LOOP

T = TypeVar("T")


class Urgency(IntEnum):
    RACE = 0  # a match under way
    TABLE = 1  # one that is getting ready, or has had its last verdict
    ORDINARY = 2


_threads = ThreadPoolExecutor(settings.THREADS["sockets"], thread_name_prefix="sockets")
_waiting: PriorityQueue[tuple[Urgency, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
_arrivals = count()
_referee = ThreadPoolExecutor(settings.THREADS["referee"], thread_name_prefix="referee")


async def in_database_thread(work: Callable[[], T], urgency: Urgency = Urgency.ORDINARY) -> T:
    result: Future[T] = Future()
    # In the caller's context, which holds its language.
    _waiting.put((urgency, next(_arrivals), result, partial(copy_context().run, work)))
    _threads.submit(_do_most_urgent)
    return await asyncio.wrap_future(result)


def in_referee_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Kept for verdicts and the lease. A late renewal reads as an outage."""
    return asyncio.wrap_future(_referee.submit(_do, work, Urgency.RACE))


def _do_most_urgent() -> None:
    urgency, _, result, work = _waiting.get_nowait()
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(_do(work, urgency))
        except BaseException as error:
            result.set_exception(error)


def _do(work: Callable[[], T], urgency: Urgency) -> T:
    database: Any = connection
    database.writes_first = urgency == Urgency.RACE  # on SQLite, which has one writer at a time
    if urgency != Urgency.RACE:
        LOOP.give_way()
    close_old_connections()
    try:
        return work()
    finally:
        close_old_connections()
