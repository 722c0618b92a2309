"""One socket's stretch of a run: until the end, a cut, or an ant that is left to run out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from uuid import uuid4

from django.db import DatabaseError
from django.utils import timezone

from games.core.game_type import Json
from games.core.instants import to_ms
from games.core.latency import MAX_ALLOWANCE_MS, TOLERATED_MS
from games.serializers.encoding import as_text
from games.sockets.database import Urgency, in_database_thread
from games.sockets.live.lateness import LOOP
from games.sockets.live.pinger import Pinger
from games.sockets.live.process import PROCESS
from games.sockets.stopping import stop_signal
from games.speedy_ants.daily import running
from games.speedy_ants.daily.serializers import run_frame
from games.speedy_ants.models import DailyRun
from games.speedy_ants.racer import SentGrab
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.daily import PAUSE_MS, credited
from games.speedy_ants.rules.race import COUNTDOWN_MS, ROUND_MS, Phase
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.rules.verdict import Grab
from games.speedy_ants.serializers.frames import RevealFrame, VerdictFrame
from games.speedy_ants.serializers.state import ant_json, verdict_json

logger = logging.getLogger(__name__)
T = TypeVar("T")

_TRIES, _RETRY_SECONDS = 120, 1
_ASK_AGAIN_MS = 100


class Sitting:
    def __init__(self, run_id: str, send: Callable[[str], Awaitable[None]], pinger: Pinger) -> None:
        self.id = uuid4()
        self.is_our_fault = False  # that it is ending
        self._run_id, self._send, self._pinger = run_id, send, pinger
        self._is_ending = False
        self._woken = asyncio.Event()
        self._round, self._is_racing, self._shown_at = 0, False, 0.0
        self._grab: Grab | None = None
        self._outages = PROCESS.outages

    async def play(self, on_seated: Callable[[], None]) -> str:
        """Returns the frame that says how it has left the run."""
        # As a link, it keeps the process's lease renewed and its loop watched.
        PROCESS.links[self.id.hex] = self
        PROCESS.start()
        try:
            if run := await self._sit_down():
                on_seated()
                await self._race(run)
        except running.NotHeld:
            pass
        except Exception:
            self.is_our_fault = True
            raise
        finally:
            self._is_racing = False
            try:
                is_outage = self.is_our_fault or self._had_outage()
                run = await self._store(partial(running.stand_up, is_outage=is_outage))
            finally:
                del PROCESS.links[self.id.hex]
        return run_frame(run, Phase.READY, timezone.now())

    def end(self) -> None:
        """Not by cancelling, which could lose a grab that has been heard."""
        self._is_ending = True
        self._woken.set()

    def grab(self, sent: SentGrab, read_at: float) -> None:
        if sent.round > self._round:
            raise refusals.TooEarly
        if sent.round < self._round or not self._is_racing:
            raise refusals.TooLate
        if self._grab:
            raise refusals.AlreadyGrabbed
        attempt = Attempt(
            round=sent.round,
            card=sent.card,
            arrived_at=to_ms(timezone.now()),
            elapsed_ms=max(round(1000 * (read_at - self._shown_at)), 0),
            round_trip_ms=self._pinger.round_trip_ms,
            reported_ms=sent.reaction_ms,
            late_ms=LOOP.late_ms(),
        )
        if (grab := credited(attempt)).reaction_ms > ROUND_MS:
            raise refusals.TooLate
        self._grab = grab
        self._woken.set()

    def receive(self, sender: str, message: Json) -> None:
        """No referee writes to it."""

    def each_second(self) -> None:
        """Its socket does the pinging."""

    async def _sit_down(self) -> DailyRun | None:
        asked_at = timezone.now()

        def ask() -> DailyRun | None:
            return running.sit_down(self._run_id, self.id, PROCESS.lease, asked_at, timezone.now())

        while not self._is_ending:
            if PROCESS.has_lease.is_set() and (run := await in_database_thread(ask, Urgency.RACE)):
                return run
            await self._wait(_ASK_AGAIN_MS)
        return None

    async def _race(self, run: DailyRun) -> None:
        phase, wait_ms = Phase.COUNTDOWN, COUNTDOWN_MS
        self._round, self._outages = len(run.rounds), PROCESS.outages
        while not run.finished_at:
            if run.ant_out_at:  # taken over from another socket, so it is timed from its reveal
                self._open_round((timezone.now() - run.ant_out_at).total_seconds())
            else:
                await self._send(run_frame(run, phase, timezone.now()))
                await self._wait(wait_ms)
                if self._is_ending:
                    return
                run = await self._reveal()
            await self._send(run_frame(run, Phase.RACE, timezone.now()))
            out_ms = 1000 * (time.monotonic() - self._shown_at)
            await self._wait(ROUND_MS + MAX_ALLOWANCE_MS - out_ms)
            self._is_racing = False
            if self._is_ending and not self._grab:
                return
            grab, self._grab = self._grab, None
            void = self._had_outage() and not _is_unharmed(grab)
            run = await self._store(partial(running.decide, grab=grab, void=void))
            verdict = verdict_json(run.verdicts[-1])
            await self._send(as_text(VerdictFrame(type="verdict", **verdict)))
            if grab is None:  # nobody may be there, and no ant is revealed to an empty room
                return
            phase, wait_ms = Phase.PAUSE, PAUSE_MS
        await self._send(run_frame(run, Phase.OVER, timezone.now()))

    async def _reveal(self) -> DailyRun:
        self._outages = PROCESS.outages
        run = await self._store(running.reveal_ant)
        table = running.position_of(run).table
        assert table.ant is not None
        frame = as_text(RevealFrame(type="reveal", round=table.round, ant=ant_json(table.ant)))
        self._open_round(0)
        await self._send(frame)
        return run

    def _open_round(self, seconds_ago: float) -> None:
        self._round += 1
        self._is_racing, self._shown_at = True, time.monotonic() - seconds_ago

    async def _wait(self, ms: float) -> None:
        """Or until a grab, or the end."""
        if not (self._is_ending or self._grab):
            self._woken.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(ms / 1000):
                    await self._woken.wait()

    def _had_outage(self) -> bool:
        return stop_signal().is_set() or PROCESS.is_down or PROCESS.outages != self._outages

    async def _store(self, action: Callable[..., T]) -> T:
        """Outlasts an outage of the database, so that what was decided before it stands."""

        def work() -> T:
            return action(self._run_id, self.id, now=timezone.now())

        for _ in range(_TRIES):
            try:
                return await in_database_thread(work, Urgency.RACE)
            except DatabaseError as error:
                logger.warning("Could not store a daily run: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)
        return await in_database_thread(work, Urgency.RACE)


def _is_unharmed(grab: Grab | None) -> bool:
    """Whether it was credited with the time that its player saw."""
    if grab is None or grab.reported_ms is None:
        return False
    return grab.reaction_ms <= grab.reported_ms + TOLERATED_MS
