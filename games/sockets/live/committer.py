"""Commits whatever verdicts are waiting, together, in a thread that nothing else can hold up."""

import asyncio
import time
from functools import partial

from games.actions.live.verdicts import Pending, commit_together
from games.sockets.database import in_referee_thread

_MOST_TOGETHER = 100
_SLOW_SECONDS = 0.05


class Committer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Pending, asyncio.Future[bool]]] = []
        self._batch: list[tuple[Pending, asyncio.Future[bool]]] = []  # being committed
        self._count = self._slow = 0

    async def commit(self, pending: Pending) -> bool:
        """Whether it is stored."""
        began, answer = time.monotonic(), asyncio.get_running_loop().create_future()
        self._waiting.append((pending, answer))
        self._commit_waiting()
        is_stored: bool = await answer
        self._count += 1
        self._slow += time.monotonic() - began > _SLOW_SECONDS
        return is_stored

    def slow_share(self) -> float:
        """Since it was last asked. A few commits say little, so they count as ten."""
        share, self._count, self._slow = self._slow / max(self._count, 10), 0, 0
        return share

    def _commit_waiting(self) -> None:
        if self._batch or not self._waiting:
            return
        self._batch, self._waiting = self._waiting[:_MOST_TOGETHER], self._waiting[_MOST_TOGETHER:]
        work = partial(commit_together, [pending for pending, _ in self._batch])
        in_referee_thread(work).add_done_callback(self._answer)

    def _answer(self, done: asyncio.Future[set[str]]) -> None:
        # After an error each table tries alone, and reports it.
        stored = set() if done.cancelled() or done.exception() else done.result()
        batch, self._batch = self._batch, []
        for pending, answer in batch:
            if not answer.done():
                answer.set_result(pending.match.id in stored)
        self._commit_waiting()
