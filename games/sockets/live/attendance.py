"""A seated socket's row in the database, which tells other processes that it is here."""

import asyncio
import logging
from functools import partial
from uuid import uuid4

from django.utils import timezone

from games.actions.live.presence import drop_connection, record_connection, renew_connections
from games.sockets.background import in_background
from games.sockets.database import Urgency, in_database_thread
from games.sockets.live.timer import TableTimer

logger = logging.getLogger(__name__)

_RENEW_SECONDS = 1
# A smaller drift is within the referee's own margin, and not worth a write.
_DRIFT_MS = 10


class Attendance:
    def __init__(self, timer: TableTimer, user_id: int) -> None:
        self.timer, self.user_id = timer, user_id
        self.key = uuid4()
        self._round_trip_ms: int | None = None
        self._has_ended = False

    async def begin(self) -> None:
        match_id = self.timer.match_id
        try:
            await self.timer.run(
                partial(record_connection, match_id, self.user_id, self.key, self._round_trip_ms)
            )
        except Exception as error:  # the next renewal finds the row missing, and tries again
            logger.warning("Could not record a connection to %s: %r", match_id, error)
        if not self._has_ended:
            _keep_renewed(self)

    async def report(self, round_trip_ms: int) -> None:
        stored = self._round_trip_ms
        if not self._has_ended and (stored is None or abs(round_trip_ms - stored) > _DRIFT_MS):
            self._round_trip_ms = round_trip_ms
            await self.begin()

    async def begin_again(self) -> None:
        """Starts a new row, and leaves the lapsed one as the evidence of an outage."""
        if not self._has_ended:
            self.key = uuid4()
            await self.begin()

    async def end(self, after_seconds: float = 0) -> None:
        await asyncio.sleep(after_seconds)
        self._has_ended = True
        _attending.discard(self)
        try:
            await self.timer.run(partial(drop_connection, self.timer.match_id, self.key))
        except Exception as error:  # the row lapses instead
            logger.warning("Could not drop a connection to %s: %r", self.timer.match_id, error)


_attending: set[Attendance] = set()
_task: asyncio.Task[None] | None = None


def _keep_renewed(attendance: Attendance) -> None:
    global _task
    _attending.add(attendance)
    if _task is None or _task.done():
        _task = in_background(_renew_all())


async def _renew_all() -> None:
    while _attending:
        await asyncio.sleep(_RENEW_SECONDS)
        by_key = {attendance.key: attendance for attendance in _attending}
        try:
            renew = partial(renew_connections, by_key, timezone.now())
            lapsed = await in_database_thread(renew, Urgency.RENEWAL)
        except Exception as error:
            logger.warning("Could not renew connections: %r", error)
            continue
        for key in lapsed:
            _attending.discard(by_key[key])
            in_background(by_key[key].begin_again())
