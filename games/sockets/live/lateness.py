"""How late this process's event loop runs, which is how long a frame can wait to be read."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from games.core.latency import TOLERATED_MS

_TICK_SECONDS = 0.005
# A frame takes up to this many turns of the loop from the kernel to its handler.
TURNS_TO_READ = 3
_BEHIND_MS, _GIVING_WAY_SECONDS = 6, 0.1


class LoopWatch:
    """The loop does not say how late it is, so a timer that keeps firing finds out."""

    def __init__(self) -> None:
        self.stalled_seconds = 0.0  # in all, in delays too long to be tolerated
        self._delays: deque[float] = deque(maxlen=TURNS_TO_READ)
        self._due_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def late_ms(self) -> int:
        """The longest that a frame which is handled now can have been kept waiting."""
        if self._timer is None:
            return 0
        return round(1000 * (sum(self._delays) + max(time.monotonic() - self._due_at, 0)))

    def give_way(self) -> None:
        """For another thread, before its work: each that runs takes an equal share of the GIL."""
        until = time.monotonic() + _GIVING_WAY_SECONDS
        while self.late_ms() > _BEHIND_MS and time.monotonic() < until:
            time.sleep(_TICK_SECONDS)

    def start(self) -> None:
        self._due_at = time.monotonic() + _TICK_SECONDS
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._delays.clear()

    def _tick(self) -> None:
        self._delays.append(delay := max(time.monotonic() - self._due_at, 0))
        if 1000 * delay > TOLERATED_MS:
            self.stalled_seconds += delay
        self.start()


def after_reading(then: Callable[[], None], turns: int = TURNS_TO_READ) -> None:
    """Calls `then` once every frame that has reached the kernel has been handled."""
    if turns:
        asyncio.get_running_loop().call_soon(after_reading, then, turns - 1)
    else:
        then()


LOOP = LoopWatch()
