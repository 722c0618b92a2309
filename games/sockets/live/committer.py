"""Commits whatever verdicts are waiting, together, in a thread that nothing else can hold up."""

import asyncio
import time
from functools import partial

from games.actions.live.verdicts import Pending, commit_together
from games.sockets.background import in_background
from games.sockets.database import in_referee_thread

_MOST_TOGETHER = 100
_SLOW_SECONDS = 0.05


class Committer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Pending, asyncio.Future[bool]]] = []
        self._is_busy = False
        self._count = self._slow = 0

    async def commit(self, pending: Pending) -> bool:
        """Whether it is stored."""
        began, answer = time.monotonic(), asyncio.get_running_loop().create_future()
        self._waiting.append((pending, answer))
        if not self._is_busy:
            self._is_busy = True
            in_background(self._commit_all())
        is_stored: bool = await answer
        self._count += 1
        self._slow += time.monotonic() - began > _SLOW_SECONDS
        return is_stored

    def slow_share(self) -> float:
        """Since it was last asked. A few commits say little, so they count as ten."""
        share, self._count, self._slow = self._slow / max(self._count, 10), 0, 0
        return share

    async def _commit_all(self) -> None:
        while batch := self._waiting[:_MOST_TOGETHER]:
            del self._waiting[: len(batch)]
            try:
                work = partial(commit_together, [pending for pending, _ in batch])
                stored = await in_referee_thread(work)
            except Exception:  # each table then tries alone, and reports the error
                stored = set()
            for pending, answer in batch:
                if not answer.done():
                    answer.set_result(pending.match.id in stored)
        self._is_busy = False
