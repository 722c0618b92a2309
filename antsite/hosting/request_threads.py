"""The fixed pool of threads in which requests run."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db import close_old_connections, connection

T = TypeVar("T")

THREADS_EACH = 2  # for one caller, whose further requests wait without holding up anyone else
_KEEP_SECONDS = 0.05  # a database connection stays with its thread for a request this soon


class RequestThreads:
    """A third of the cost of `run_in_executor`. For use from one event loop."""

    def __init__(self, most: int) -> None:
        self._most, self._started, self._unfinished = most, 0, 0
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, caller: Hashable, work: Callable[[], T]) -> T:
        if (share := self._shares.get(caller)) is None:
            share = self._shares[caller] = asyncio.Semaphore(THREADS_EACH)
        async with share:
            self._unfinished += 1
            try:
                if self._started < min(self._unfinished, self._most):
                    self._started += 1
                    threading.Thread(target=self._keep_working, name="http", daemon=True).start()
                result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
                self._jobs.put((work, result))
                return await result
            finally:
                self._unfinished -= 1

    def _keep_working(self) -> None:
        while True:
            try:
                _do(*self._jobs.get(timeout=_KEEP_SECONDS))
            except Empty:
                close_old_connections()
                _do(*self._jobs.get())


def _do(work: Callable[[], T], result: asyncio.Future[T]) -> None:
    outcome: tuple[Callable[[Any], None], object]
    try:
        outcome = result.set_result, work()
        if connection.errors_occurred:
            close_old_connections()
    except Exception as error:
        outcome = result.set_exception, error
    with suppress(RuntimeError):  # the server has stopped
        result.get_loop().call_soon_threadsafe(_settle, result, *outcome)


def _settle(result: asyncio.Future[T], settle: Callable[[Any], None], value: object) -> None:
    if not result.cancelled():
        settle(value)
