"""The Speedy Ants side of one socket: it sends reveals and verdicts, and times the grabs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from games.actions.live import racing
from games.core.instants import to_ms
from games.errors import Invalid
from games.outbound.broadcast import TableUpdate
from games.sockets.background import in_background
from games.sockets.incoming import GrabFrame, read_grab, read_ping_id
from games.sockets.live.attendance import Attendance
from games.sockets.live.pinger import Pinger
from games.sockets.live.timer import timer_for
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.timing import PINGS_COUNTED, Attempt

_BURST_GAP_SECONDS = 0.03
_PING_SECONDS = 2
# A reveal held up for longer may have been seen in another tab, so the timer is already running.
_LATEST_FRESH_REVEAL_MS = 500
# Longer than a shutdown takes. The row then lapses, as it should when the fault is ours, while a
# client that only borrows the restart code is dropped like any other.
_SERVICE_RESTART, _RESTART_SECONDS = 1012, 6


class Racer:
    def __init__(
        self,
        match_id: str,
        user_id: int | None,
        send: Callable[[str], Awaitable[None]],
        first: TableUpdate,
    ) -> None:
        """`first` is what the socket's first snapshot shows."""
        self._user_id, self._send = user_id, send
        self._timer, self._pinger = timer_for(match_id), Pinger()
        self._attendance: Attendance | None = None
        self._pinging: asyncio.Task[None] | None = None
        self._is_seated = self._is_ready = False
        self._shown, self._decided, self._grabbed = first["round"], first["decided_round"], 0
        self._shown_at = time.monotonic() - _age_ms(first) / 1000

    async def relay(self, news: TableUpdate) -> None:
        if self._attendance:
            self._timer.wake_at(news["due_at"])
        if news["verdict"] and news["decided_round"] > self._decided:
            self._decided = news["decided_round"]
            await self._send(news["verdict"])
        if news["reveal"] and news["round"] > max(self._shown, self._decided):
            head_start_ms = max(_age_ms(news) - _LATEST_FRESH_REVEAL_MS, 0)
            self._shown, self._shown_at = news["round"], time.monotonic() - head_start_ms / 1000
            await self._send(news["reveal"])

    async def follow_seating(self, news: TableUpdate) -> None:
        self._is_seated = self._user_id in news["seated"]
        if self._user_id is None or not self._is_seated or news["is_over"]:
            self.stop()
        elif not self._attendance:
            self._attendance = attendance = Attendance(self._timer, self._user_id)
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

    async def receive(self, frame: dict[str, Any], read_at: float) -> None:
        match frame["type"]:
            case "pong":
                self._pinger.pong(read_ping_id(frame), read_at)
            case "ready":
                await self._ready()
            case "grab":
                await self._grab(read_grab(frame), read_at)
            case _:
                raise Invalid(gettext('The frame types are "ready", "grab", "ping" and "pong".'))

    async def _ready(self) -> None:
        if self._is_ready:
            raise refusals.AlreadyReady
        try:
            await self._timer.run(partial(racing.mark_ready, self._timer.match_id, self._player()))
        except refusals.AlreadyReady:  # in another tab
            self._is_ready = True
            raise
        self._is_ready = True

    async def _grab(self, grab: GrabFrame, read_at: float) -> None:
        # Refused here where possible, so that nobody can crowd the table's queue.
        user_id = self._player()
        if grab.round <= self._decided or grab.round < self._shown:
            raise refusals.TooLate
        if grab.round > self._shown:
            raise refusals.TooEarly
        if grab.round == self._grabbed:
            raise refusals.AlreadyGrabbed
        elapsed_ms = max(round(1000 * (read_at - self._shown_at)), 0)
        timing = elapsed_ms, self._pinger.round_trip_ms, grab.reaction_ms

        def store(now: datetime) -> datetime | None:
            attempt = Attempt(grab.round, grab.card, to_ms(now), *timing)
            return racing.grab(self._timer.match_id, user_id, attempt, now)

        try:
            await self._timer.run(store)
        except refusals.AlreadyGrabbed:
            self._grabbed = grab.round
            raise
        self._grabbed = grab.round

    def _player(self) -> int:
        if self._user_id is None or not self._is_seated:
            raise refusals.NotPlaying
        return self._user_id

    async def _keep_pinging(self, attendance: Attendance) -> None:
        for _ in range(PINGS_COUNTED):
            await self._send(self._pinger.ping())
            await asyncio.sleep(_BURST_GAP_SECONDS)
        # Not during the burst, when each pong can move the median and so cost a write.
        with suppress(TimeoutError):  # a slow line is waited for, to be told of before the start
            async with asyncio.timeout(_PING_SECONDS):
                await self._pinger.answered.wait()
        if self._pinger.has_measured:
            await asyncio.shield(attendance.report(self._pinger.connection_ms))
        while True:
            await self._send(self._pinger.ping())
            await asyncio.sleep(_PING_SECONDS)
            await asyncio.shield(attendance.report(self._pinger.connection_ms))


def _age_ms(news: TableUpdate) -> int:
    return max(to_ms(timezone.now()) - news["revealed_at"], 0)
