"""The socket on which a player runs a daily race. Nobody else may open it."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from accounts.scopes import Scope
from games.core.errors import AlreadyReady, NotUnderWay
from games.core.latency import PINGS_COUNTED, unrefunded
from games.errors import Invalid, Problem
from games.outbound.broadcast import publish
from games.serializers.frames import LineJson, connections_frame, error_frame
from games.sockets.background import in_background
from games.sockets.base import TRY_AGAIN_LATER, Socket
from games.sockets.database import in_database_thread
from games.sockets.incoming import read_ping_id
from games.sockets.live.pinger import Pinger
from games.speedy_ants.daily.running import NotHeld
from games.speedy_ants.daily.serializers import run_frame
from games.speedy_ants.daily.sitting import Sitting
from games.speedy_ants.models import DailyRun
from games.speedy_ants.racer import read_grab
from games.speedy_ants.rules.race import Phase

logger = logging.getLogger(__name__)

_BURST_GAP_SECONDS, _PING_SECONDS = 0.03, 2


class DailySocket(Socket):
    run_id: str
    _sitting: Sitting | None = None
    _pinging: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except Exception:
            if self._sitting:
                self._sitting.is_our_fault = True
            raise

    async def connect(self) -> None:
        self.run_id, self._pinger = self.scope["url_route"]["kwargs"]["run_id"], Pinger()
        await self.identify()
        may_play = self.access and Scope.PLAY in self.access.scopes
        first = await in_database_thread(self._first_frame) if may_play else None
        if first is None:
            await self.close()
            return
        await self.join(self._group)
        await self.open()
        await self.send(first)
        self._pinging = in_background(self._keep_pinging())

    async def answer(self, sent: dict[str, Any], read_at: float) -> None:
        if sent["type"] == "pong":
            self._pinger.pong(read_ping_id(sent), read_at)
        elif sent["type"] == "grab":
            grab = read_grab(sent)
            if self._sitting is None:
                raise NotUnderWay
            self._sitting.grab(grab, read_at)
        elif sent["type"] != "ready":
            raise Invalid(gettext('The frame types are "ready", "grab", "ping" and "pong".'))
        elif self._sitting:
            raise AlreadyReady
        else:
            self._sitting = Sitting(self.run_id, self.send, self._pinger)
            in_background(self._play(self._sitting))

    async def sat_down(self, message: dict[str, Any]) -> None:
        """A player has one sitting at a time. Should this be lost, the next write is refused."""
        if self._sitting and self._sitting.id.hex != message["sitting"]:
            self._sitting.end()

    def stop(self, close_code: int | None = None) -> None:
        super().stop(close_code)
        if self._pinging:
            self._pinging.cancel()
            self._pinging = None
        if self._sitting:
            self._sitting.end()

    @property
    def _group(self) -> str:
        return f"daily-race.{self.user_id}"

    def _first_frame(self) -> str | None:
        run = DailyRun.objects.filter(pk=self.run_id, user=self.user_id).first()
        return run_frame(run, Phase.READY, timezone.now()) if run else None

    async def _play(self, sitting: Sitting) -> None:
        news = {"type": "sat_down", "sitting": sitting.id.hex}
        try:
            last = await sitting.play(lambda: publish(self._group, news))
        except Problem as problem:
            last = error_frame(problem.code, problem.detail)
        except Exception as error:
            if not isinstance(error, NotHeld):
                logger.exception("Daily run %s was cut short", self.run_id)
            await self._close_for_now(TRY_AGAIN_LATER)
            return
        finally:
            self._sitting = None
        await self.send(last)

    async def _keep_pinging(self) -> None:
        for _ in range(PINGS_COUNTED):
            await self.send(self._pinger.ping())
            await asyncio.sleep(_BURST_GAP_SECONDS)
        with suppress(TimeoutError):  # so that a slow line is known before the one try is spent
            async with asyncio.timeout(_PING_SECONDS):
                await self._pinger.answered.wait()
        trip = self._pinger.round_trip_ms
        line = LineJson(
            id=self.user_id or 0, connected=True, round_trip_ms=trip, unrefunded_ms=unrefunded(trip)
        )
        await self.send(connections_frame([line], timezone.now()))
        while True:
            await asyncio.sleep(_PING_SECONDS)
            if self._sitting:
                await self.send(self._pinger.ping())
