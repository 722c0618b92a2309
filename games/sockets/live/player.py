"""The live side of one socket: being present, measuring the round trip, and getting ready."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.utils import timezone

from games.core.errors import AlreadyReady, NotPlaying, NotUnderWay, Refusal
from games.core.game_type import Json
from games.core.latency import PINGS_COUNTED
from games.outbound.broadcast import TableUpdate
from games.serializers.frames import connections_frame, error_frame
from games.sockets.background import in_background
from games.sockets.incoming import read_ping_id
from games.sockets.live.link import Link
from games.sockets.live.pinger import Pinger

_BURST_GAP_SECONDS = 0.03
_PING_SECONDS = 2
_TOGETHER_SECONDS = 0.04  # pings due within this go out at once: waking costs more than sending
_DRIFT_MS = 10  # a smaller change of round trip is not worth telling everybody


class LivePlayer(ABC):
    """A live game subclasses it, to send and take its own frames."""

    def __init__(
        self, match_id: str, user_id: int | None, send: Callable[[str], Awaitable[None]]
    ) -> None:
        self.send, self.pinger = send, Pinger()
        self._match_id, self._user_id = match_id, user_id
        self._link: Link | None = None
        self._pinging: asyncio.Task[None] | None = None
        self._round_trip_ms: int | None = None
        self._is_seated = self._is_ready = self._is_queued = False

    @abstractmethod
    async def tell(self, news: Json) -> None:
        """Takes the game's `socket_news`, before the snapshot of the same change is sent."""

    @abstractmethod
    def play(self, frame: Json, read_at: float) -> None:
        """Takes any frame but "ping", "pong" and "ready"."""

    @abstractmethod
    def timed_ms(self, since: int, now: float) -> int:
        """How long this socket has surely had, in the round that its referee began at `since`."""

    @property
    def line(self) -> tuple[int, int | None] | None:
        return (self._user_id, self._round_trip_ms) if self._user_id and self._is_seated else None

    def receive(self, frame: Json, read_at: float) -> None:
        if frame["type"] == "pong":
            self.pinger.pong(read_ping_id(frame), read_at)
        elif frame["type"] != "ready":
            self.play(frame, read_at)
        elif self._is_ready:
            raise AlreadyReady
        else:
            self.submit(None)
            self._is_ready = True

    def submit(self, move: Json | None) -> None:
        """Returns at once, so that the next frame is timed as it arrives."""

        def tell_if_refused(answer: asyncio.Future[Refusal | None]) -> None:
            if refusal := answer.result():
                if move is None:
                    self._is_ready = refusal.code == AlreadyReady.code  # in another tab
                in_background(self._send_error(refusal))

        user_id = self.seated_user_id()
        if self._link is None:
            raise NotUnderWay
        self._link.submit(user_id, move).add_done_callback(tell_if_refused)

    def seated_user_id(self) -> int:
        if self._user_id is None or not self._is_seated:
            raise NotPlaying
        return self._user_id

    async def follow(self, update: TableUpdate, version: int) -> None:
        """Takes each snapshot that has been sent."""
        was_seated, self._is_seated = self._is_seated, self._user_id in update["seated"]
        was_queued, self._is_queued = self._is_queued, update["is_queued"]
        if was_queued and not self._is_queued:
            self._is_ready = False  # after a planned stop they may be asked again
        is_new = self._link is None and not update["is_over"]
        if is_new:
            self._link = Link.join(self._match_id, self)
        if self._link is None:
            return
        link, lines = self._link, self._link.lines
        link.saw(version)
        if update["is_over"]:
            self.stop()
        elif self._is_seated != was_seated or (was_queued and not self._is_queued):
            self._stop_pinging()
            self._pinging = in_background(self._keep_pinging(link)) if self._is_seated else None
            link.report()
        # A player who changes the lines gets them with everybody else.
        is_news = self._is_seated and not any(
            x["connected"] for x in lines if x["id"] == self._user_id
        )
        if is_new and lines and not is_news:
            await self.send(connections_frame(lines, timezone.now()))

    def stop(self) -> None:
        self._stop_pinging()
        link, self._link = self._link, None
        if link:
            link.leave(self)

    def _stop_pinging(self) -> None:
        if self._pinging:
            self._pinging.cancel()
            self._pinging = None

    async def _send_error(self, refusal: Refusal) -> None:
        await self.send(error_frame(refusal.code, refusal.detail))

    async def _keep_pinging(self, link: Link) -> None:
        self.pinger.answered.clear()  # or time in the queue would be shown as a silent line
        for _ in range(PINGS_COUNTED):
            await self.send(self.pinger.ping())
            await asyncio.sleep(_BURST_GAP_SECONDS)
        # Not during the burst, when each pong can move the median.
        with suppress(TimeoutError):  # so that a slow connection is known before the start
            async with asyncio.timeout(_PING_SECONDS):
                await self.pinger.answered.wait()
        if self.pinger.has_measured:
            self._report(link)
        # A long queue's pings would take the room that it waits for. They begin afresh after it.
        while not self._is_queued:
            await self.send(self.pinger.ping())
            await asyncio.sleep(_PING_SECONDS - time.monotonic() % _TOGETHER_SECONDS + 0.001)
            self._report(link)

    def _report(self, link: Link) -> None:
        told, measured = self._round_trip_ms, self.pinger.connection_ms
        if told is None or abs(measured - told) > _DRIFT_MS:
            self._round_trip_ms = measured
            link.report()
