"""The live side of one socket: being present, measuring the round trip, and getting ready."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from games.actions.live.refereeing import mark_ready
from games.core.errors import AlreadyReady, NotPlaying
from games.core.game_type import Json
from games.core.latency import PINGS_COUNTED
from games.outbound.broadcast import TableUpdate
from games.sockets.background import in_background
from games.sockets.incoming import read_ping_id
from games.sockets.live.attendance import Attendance
from games.sockets.live.pinger import Pinger
from games.sockets.live.timer import timer_for

_BURST_GAP_SECONDS = 0.03
_PING_SECONDS = 2
# On close code 1012 (restart), wait longer than a shutdown takes before dropping the row. After a
# real restart it then lapses, which marks an outage. A client that fakes the code is just dropped.
_SERVICE_RESTART, _RESTART_SECONDS = 1012, 6


class LivePlayer(ABC):
    """A live game subclasses it, to send and take its own frames."""

    def __init__(
        self, match_id: str, user_id: int | None, send: Callable[[str], Awaitable[None]]
    ) -> None:
        self.send, self.timer, self.pinger = send, timer_for(match_id), Pinger()
        self._user_id = user_id
        self._attendance: Attendance | None = None
        self._pinging: asyncio.Task[None] | None = None
        self._is_seated = self._is_ready = False

    @abstractmethod
    async def tell(self, news: Json) -> None:
        """Takes the game's `socket_news`, before the snapshot of the same change is sent."""

    @abstractmethod
    async def play(self, frame: Json, read_at: float) -> None:
        """Takes any frame but "ping", "pong" and "ready"."""

    async def relay(self, update: TableUpdate) -> None:
        if self._attendance:
            self.timer.wake_at(update["due_at"])
        await self.tell(update["news"])

    async def receive(self, frame: Json, read_at: float) -> None:
        if frame["type"] == "pong":
            self.pinger.pong(read_ping_id(frame), read_at)
        elif frame["type"] == "ready":
            await self._ready()
        else:
            await self.play(frame, read_at)

    async def follow_seating(self, update: TableUpdate) -> None:
        self._is_seated = self._user_id in update["seated"]
        if self._user_id is None or not self._is_seated or update["is_over"]:
            self.stop()
        elif not self._attendance:
            self._attendance = attendance = Attendance(self.timer, self._user_id)
            await attendance.begin()
            if self._attendance is attendance:
                self._pinging = in_background(self._keep_pinging(attendance))

    def stop(self, close_code: int | None = None) -> None:
        if self._pinging:
            self._pinging.cancel()
        if self._attendance:
            delay = _RESTART_SECONDS if close_code == _SERVICE_RESTART else 0
            in_background(self._attendance.end(delay))
        self._attendance = self._pinging = None

    async def _ready(self) -> None:
        if self._is_ready:
            raise AlreadyReady
        try:
            await self.timer.run(partial(mark_ready, self.timer.match_id, self.seated_user_id()))
        except AlreadyReady:  # in another tab
            self._is_ready = True
            raise
        self._is_ready = True

    def seated_user_id(self) -> int:
        if self._user_id is None or not self._is_seated:
            raise NotPlaying
        return self._user_id

    async def _keep_pinging(self, attendance: Attendance) -> None:
        for _ in range(PINGS_COUNTED):
            await self.send(self.pinger.ping())
            await asyncio.sleep(_BURST_GAP_SECONDS)
        # Not during the burst, when each pong can move the median and so cost a write.
        with suppress(TimeoutError):  # so that a slow connection is known before the start
            async with asyncio.timeout(_PING_SECONDS):
                await self.pinger.answered.wait()
        if self.pinger.has_measured:
            await asyncio.shield(attendance.report(self.pinger.connection_ms))
        while True:
            await self.send(self.pinger.ping())
            await asyncio.sleep(_PING_SECONDS)
            await asyncio.shield(attendance.report(self.pinger.connection_ms))
