"""Database work from the event loop, in a bounded pool of threads that takes the urgent first."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings

T = TypeVar("T")


class Urgency(IntEnum):
    RACE = 0
    ORDINARY = 1


_threads = ThreadPoolExecutor(settings.THREADS["sockets"], thread_name_prefix="sockets")
_waiting: PriorityQueue[tuple[Urgency, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
_arrivals = count()
_referee = ThreadPoolExecutor(settings.THREADS["referee"], thread_name_prefix="referee")


async def in_database_thread(work: Callable[[], T], urgency: Urgency = Urgency.ORDINARY) -> T:
    lane: Any = _Lane(urgency)
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=lane)()


async def in_referee_thread(work: Callable[[], T]) -> T:
    """Kept for verdicts and the lease. A late renewal reads as an outage."""
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_referee)()


class _Lane:
    """The part of an executor that asyncio uses."""

    def __init__(self, urgency: Urgency) -> None:
        self._urgency = urgency

    def submit(self, work: Callable[..., T], *args: object) -> Future[T]:
        result: Future[T] = Future()
        _waiting.put((self._urgency, next(_arrivals), result, partial(work, *args)))
        _threads.submit(_do_most_urgent)
        return result


def _do_most_urgent() -> None:
    _, _, result, work = _waiting.get_nowait()
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)
