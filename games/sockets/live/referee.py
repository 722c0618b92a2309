"""The task that runs one live table, in the one process that holds it."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import DatabaseError
from django.utils import timezone

from games.actions.disk import note_failure
from games.actions.live.table import Need, RefereedTable
from games.core.errors import Refusal
from games.core.game_type import Json
from games.core.instants import to_ms
from games.errors import NotFound
from games.outbound.broadcast import match_changed_message
from games.serializers.frames import LineJson, lines_json
from games.sockets.background import in_background
from games.sockets.database import Urgency, in_database_thread
from games.sockets.live.attendance import Attendance
from games.sockets.live.process import PROCESS
from games.sockets.stopping import stop_signal

logger = logging.getLogger(__name__)

_ANSWER_SECONDS = 1
_RETRY_SECONDS = 0.5


class TableReferee:
    """It ends with the match, or on finding that another process has it."""

    def __init__(self, match_id: str) -> None:
        self.match_id, self.table = match_id, RefereedTable(match_id, PROCESS.lease)
        self._attendance = Attendance()
        self._moves: deque[tuple[str, Json]] = deque()
        self._round: int | None = None  # its `timed_since`
        self._moved: set[int] = set()  # the players heard in it
        self._behind: set[str] = set()  # processes that lack the latest news
        self._lines: list[LineJson] = []
        self._has_new_lines = False
        self._version = self._heard_version = 0  # the latest that was shown; that anyone has seen
        self._outages, self._cut_off = PROCESS.outages, set[int]()
        self._call_id, self._answers = 0, asyncio.Queue[tuple[str, Json]]()
        self._woken = asyncio.Event()
        self.wake = self._woken.set
        PROCESS.referees[match_id] = self
        in_background(self._run())

    def receive(self, sender: str, message: Json) -> None:
        if message["type"] == "answer":
            self._answers.put_nowait((sender, message))
        elif message["type"] == "move":
            self._moves.append((sender, message))
            self.wake()
        else:
            self._take_report(sender, message)

    def each_second(self) -> None:
        if cut_off := self._attendance.drop_the_silent():
            self._cut_off |= cut_off
            self._has_new_lines = True
        has_news_of_a_stop = self.table.stopped_until != PROCESS.renewal.stopped_until
        if cut_off or has_news_of_a_stop or self._has_news_of_an_outage():
            self.wake()

    def _take_report(self, sender: str, report: Json) -> None:
        if sender not in self._attendance.reports or report["version"] < self._version:
            self._behind.add(sender)
        self._has_new_lines |= self._attendance.note(sender, report["sockets"])
        self._heard_version = max(report["version"], self._heard_version)
        if self._has_new_lines or self._behind or self._heard_version > self._version:
            self.wake()

    def _has_news_of_an_outage(self) -> bool:
        """That one has begun or ended."""
        is_down = PROCESS.is_down
        return is_down != self.table.site_is_down or (
            not is_down and self._outages != PROCESS.outages
        )

    async def _run(self) -> None:
        await PROCESS.has_lease.wait()
        self._outages = PROCESS.outages
        while not stop_signal().is_set():
            self._woken.clear()
            try:
                if not await self._step():
                    break
                await self._sleep()
            except NotFound:
                break
            except Exception as error:
                await self._recover_from(error)
        del PROCESS.referees[self.match_id]
        PROCESS.admission.note(self.wake)
        self._tell(self._attendance.reports, {"type": "moved", "to": self._successor()})

    def _successor(self) -> str | None:
        if self.table.stored_version < 0 or self.table.loaded.match.is_over:
            return None
        return (self.table.loaded.match.referee or PROCESS.lease).hex

    async def _recover_from(self, error: Exception) -> None:
        self.table.is_stale = True
        if self.wake in PROCESS.admission.waiting:  # or the whole queue would wait behind it
            PROCESS.admission.note(self.wake)
        if isinstance(error, DatabaseError):
            logger.warning("Could not store match %s: %r", self.match_id, error)
            await asyncio.to_thread(note_failure, error)
        else:
            logger.error("Could not referee match %s", self.match_id, exc_info=error)
        await asyncio.sleep(_RETRY_SECONDS)

    async def _sleep(self) -> None:
        now = timezone.now()
        due_at = None if self.table.site_is_down else self.table.due_at(now)
        if due_at is None:
            await self._woken.wait()
            return
        seconds = max(due_at - to_ms(now), 0) / 1000 + 0.001
        alarm = asyncio.get_running_loop().call_later(seconds, self.wake)
        await self._woken.wait()
        alarm.cancel()

    async def _step(self) -> bool:
        """Returns whether the table is still ours."""
        table = self.table
        table.is_stale |= self._heard_version > self._version
        now = self._take_in_news()
        if not table.is_stale and table.timed_since and (table.due_at(now) or 0) <= to_ms(now):
            await self._call_the_roll(now)
        table.has_room = PROCESS.admission.has_room_for(self.wake)
        need = Need.STORE if table.is_stale else table.advance(now)
        if need == Need.WRITE:
            self._note_room()
            if await PROCESS.committer.commit(table.pending(now)):
                table.written()
            else:
                need = Need.STORE
        is_ours = True
        if need == Need.STORE:
            heard = self._heard_version
            is_racing = self.wake in PROCESS.admission.playing and not table.loaded.progress.ending
            urgency = Urgency.RACE if is_racing else Urgency.TABLE
            is_ours = await in_database_thread(partial(table.store, now), urgency)
            self._heard_version = 0 if self._heard_version == heard else self._heard_version
            self._has_new_lines = True
            self._note_room()
            self.wake()  # for the moves that waited
        if is_ours or table.loaded.match.is_over:
            self._show()
        return is_ours

    def _take_in_news(self) -> datetime:
        table, now = self.table, timezone.now()
        if self._has_news_of_an_outage():
            self._outages, table.site_is_down = PROCESS.outages, PROCESS.is_down
            table.was_interrupted = True
        if table.stored_version >= 0:
            table.was_interrupted |= any(map(table.is_playing, self._cut_off))
        self._cut_off.clear()
        table.allowances = self._attendance.allowances()
        table.stopped_until = PROCESS.renewal.stopped_until
        table.is_watched = bool(self._attendance.reports)
        if not table.is_stale:
            self._play_moves(now)
        return now

    def _play_moves(self, now: datetime) -> None:
        while self._moves:
            sender, message = self._moves.popleft()
            user, move, refused = message["user"], message["move"], None
            try:
                if move is None:
                    self.table.mark_ready(user, now)
                else:
                    self.table.play(user, move, now)
                    self._moved.add(user)
            except Refusal as refusal:
                refused = refusal.code, refusal.message
            self._tell([sender], {"type": "done", "id": message["id"], "refused": refused})

    async def _call_the_roll(self, now: datetime) -> None:
        """Before a round closes at `now`, each process with a player yet to move passes on all
        that it had received by then, and says how long each such player has had."""
        table, since = self.table, self.table.timed_since or 0
        awaited = [u for u in table.allowances if u not in self._moved and table.is_playing(u)]
        asked = self._attendance.processes_of(awaited)
        self._call_id += 1
        self._tell(asked, {"type": "call", "id": self._call_id, "since": since})
        was_missed = False
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS if asked - {PROCESS.name} else None):
                while asked:
                    sender, answer = await self._answers.get()
                    if answer["id"] == self._call_id:
                        asked.discard(sender)
                        was_missed |= answer["missed"]
                        for user, timed_ms in answer["timed_ms"]:
                            self._attendance.note_delay(user, to_ms(now) - since - timed_ms)
        self._play_moves(now)
        table.allowances = self._attendance.allowances()
        if asked or was_missed:
            table.void_round(now)

    def _note_room(self) -> None:
        loaded, is_active = self.table.loaded, self.table.is_active
        PROCESS.admission.note(
            self.wake,
            [seat.user_id for seat in loaded.seats if not seat.bot_level],
            is_playing=is_active and loaded.position.is_under_way,
            is_waiting=is_active and loaded.position.is_queued,
        )

    def _show(self) -> None:
        table, everyone = self.table, self._attendance.reports
        behind, self._behind = self._behind & everyone.keys(), set()
        if table.timed_since != self._round:  # a late store can end one round and begin the next
            self._round = table.timed_since
            self._moved.clear()
            self._attendance.forget_delays()
        if table.loaded.match.version != self._version:
            self._version = table.loaded.match.version
            self._tell_news(everyone, None if behind else table.viewers)
        elif behind:
            self._tell_news(behind, None)
        if self._has_new_lines or behind:
            lines = lines_json(table.loaded, self._attendance.round_trips())
            told = everyone if lines != self._lines else behind
            self._lines, self._has_new_lines = lines, False
            self._tell(told, {"type": "lines", "players": self._lines})

    def _tell_news(self, processes: Iterable[str], viewers: Collection[int] | None) -> None:
        news = match_changed_message(self.table.loaded, viewers)
        self._tell(processes, {"type": "news", "news": news, "since": self.table.timed_since})

    def _tell(self, processes: Iterable[str], message: Json) -> None:
        for process in list(processes):
            PROCESS.send(process, "links", self.match_id, message)
