"""A live table as one process sees it: a queue of work, and a timer for the next thing due."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

from django.utils import timezone

from games.actions.live.advancing import advance_table
from games.core.instants import to_ms
from games.sockets.background import in_background
from games.sockets.database import Urgency, in_database_thread

logger = logging.getLogger(__name__)


class TableTimer:
    """Every process with a player at the table has one. Whichever fires first does the work."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self._queue = asyncio.Lock()
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None

    async def run(self, action: Callable[[datetime], datetime | None]) -> None:
        """Runs actions in order, timed as of the call, so a round never closes on a queued grab."""
        now = timezone.now()
        async with self._queue:
            due_at = await in_database_thread(partial(action, now), Urgency.RACE)
        self.wake_at(to_ms(due_at) if due_at else None)

    def wake_at(self, due_at: int | None) -> None:
        """News can come out of order, so the earliest time stands. Waking early is harmless."""
        if due_at is None or (self._alarm and self._alarm[0] <= due_at):
            return
        if self._alarm:
            self._alarm[1].cancel()
        delay_ms = max(due_at - to_ms(timezone.now()), 0) + 1
        self._alarm = due_at, asyncio.get_running_loop().call_later(delay_ms / 1000, self._wake)

    def _wake(self) -> None:
        self._alarm = None
        in_background(self._advance())

    async def _advance(self) -> None:
        try:
            await self.run(partial(advance_table, self.match_id))
        except Exception as error:  # the sweep tries again
            logger.warning("Could not advance match %s: %r", self.match_id, error)


_timers: WeakValueDictionary[str, TableTimer] = WeakValueDictionary()


def timer_for(match_id: str) -> TableTimer:
    return _timers.setdefault(match_id, TableTimer(match_id))
