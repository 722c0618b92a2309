"""Who is at a table, as its referee knows from each process that has sockets there."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.core.latency import MAX_ALLOWANCE_MS, allowance
from games.sockets.live.process import LEASE_SECONDS, PROCESS

# A reveal is expected to reach every socket this soon. The roll call finds any that took longer.
_SENDING_MS = 4


class _Report(NamedTuple):
    at: float
    sockets: Sequence[tuple[int, int | None]]  # each player's id and round trip


class Attendance:
    def __init__(self) -> None:
        self.reports: dict[str, _Report] = {}  # by process
        self._delays_ms: dict[int, int] = {}  # in the present round, by user

    def note(self, process: str, sockets: Sequence[tuple[int, int | None]] | None) -> bool:
        """None is a process's last report. Returns whether anything has changed."""
        before = self.reports.pop(process, None)
        if sockets is not None:
            self.reports[process] = _Report(time.monotonic(), sockets)
        return before is None or before.sockets != sockets

    def drop_the_silent(self) -> set[int]:
        """Returns the players whose process has died, or cannot be heard."""
        since = time.monotonic() - LEASE_SECONDS
        silent = [p for p, each in self.reports.items() if each.at < since and p != PROCESS.name]
        return {user for process in silent for user, _ in self.reports.pop(process).sockets}

    def processes_of(self, users: Iterable[int]) -> set[str]:
        wanted = set(users)
        return {p for p, each in self.reports.items() for user, _ in each.sockets if user in wanted}

    def note_delay(self, user: int, delay_ms: int) -> None:
        self._delays_ms[user] = max(delay_ms, self._delays_ms.get(user, 0))

    def forget_delays(self) -> None:
        self._delays_ms.clear()

    def allowances(self) -> dict[int, int]:
        """For each player, by their slowest socket: how long a move may take to be heard."""
        found: dict[int, int] = {}
        for report in self.reports.values():
            for user, trip in report.sockets:
                delay = max(self._delays_ms.get(user, 0), _SENDING_MS)
                longest = delay + (MAX_ALLOWANCE_MS if trip is None else allowance(trip))
                found[user] = max(longest, found.get(user, 0))
        return found

    def round_trips(self) -> dict[int, int | None]:
        """For each player, by their quickest socket."""
        found: dict[int, int | None] = {}
        for report in self.reports.values():
            for user, trip in report.sockets:
                known = [each for each in (trip, found.get(user)) if each is not None]
                found[user] = min(known, default=None)
        return found
