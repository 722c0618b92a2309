"""The fixed pool of threads in which requests run."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from django.db import close_old_connections, connection

from games.sockets.live.lateness import LOOP

T = TypeVar("T")
R = TypeVar("R")

_BATCHES_AT_ONCE = 2  # one is worked out while the other waits for the database
_LARGEST_BATCH = 16
_KEEP_SECONDS = 0.05  # a database connection stays with its thread for a request this soon


class RequestThreads:
    """For use from one event loop."""

    def __init__(self, most: int) -> None:
        self._most, self._started, self._unfinished = most, 0, 0
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()

    async def run(self, work: Callable[[], T]) -> T:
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


class Batches(Generic[T, R]):
    """A batch is whatever came while the last ones ran, so a lone item does not wait."""

    def __init__(self, threads: RequestThreads, work: Callable[[list[T]], list[R]]) -> None:
        self._threads, self._work = threads, work
        self._waiting: deque[tuple[T, asyncio.Future[R]]] = deque()
        self._running: set[asyncio.Task[None]] = set()

    def add(self, item: T) -> asyncio.Future[R]:
        result: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if len(self._running) < _BATCHES_AT_ONCE:
            self._running.add(asyncio.create_task(self._keep_running()))
        return result

    async def _keep_running(self) -> None:
        while size := min(len(self._waiting), _LARGEST_BATCH):
            items, results = zip(*(self._waiting.popleft() for _ in range(size)), strict=True)
            try:
                values = await self._threads.run(partial(self._work, list(items)))
            except Exception as error:
                for result in results:
                    _settle(result, result.set_exception, error)
            else:
                for result, value in zip(results, values, strict=True):
                    _settle(result, result.set_result, value)
        self._running.discard(asyncio.current_task())


def _do(work: Callable[[], T], result: asyncio.Future[T]) -> None:
    outcome: tuple[Callable[[Any], None], object]
    LOOP.give_way()  # to races that are being timed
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
