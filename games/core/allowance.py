"""How much of this process's CPU one party may use.

Threads share one GIL, so a party that keeps even one of them busy slows every other.
"""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

BURST_SECONDS = 0.15  # of CPU, before any waiting
SPARE_SHARE = 0.2  # of a core: what those who are waiting have between them, however busy it is
LEAST_SHARE = 0.02  # for each of them
_MOST_OWED = BURST_SECONDS + 0.25  # so that one long download is not paid off for minutes
_LOOK_SECONDS = 0.05
_FORGET_SECONDS = 2
_AVERAGED_SECONDS = 0.5

_guard = threading.Lock()
_found_used_up: dict["Allowance", float] = {}  # when each last was, oldest first


class WaitedTooLong(Exception):
    pass


class Allowance:
    """It refills at a core's rate, less twice what the rest are using.

    So a lone party has the whole process, and many together leave half of it idle.
    """

    def __init__(self) -> None:
        self._owed = self._spent = 0.0
        self.others = 0.5  # of a core that the rest were using, at the last look
        self._at, self._process_cpu = time.monotonic(), time.process_time()

    def spend(self, seconds: float) -> None:
        with _guard:
            self._spent += seconds

    @contextmanager
    def spending(self) -> Iterator[None]:
        """The CPU that this thread uses inside it."""
        began = time.thread_time()
        try:
            yield
        finally:
            self.spend(time.thread_time() - began)

    def is_used_up(self) -> bool:
        with _guard:
            now, process_cpu = time.monotonic(), time.process_time()
            passed = max(now - self._at, 1e-6)
            # Averaged, since CPU is not charged in the same moment as it is used.
            others = (process_cpu - self._process_cpu - self._spent) / passed
            self.others += (others - self.others) * -math.expm1(-passed / _AVERAGED_SECONDS)
            refill = passed * max(1 - 2 * max(self.others, 0), _least_share(now))
            self._owed = min(max(self._owed + self._spent - refill, 0), _MOST_OWED)
            self._at, self._process_cpu, self._spent = now, process_cpu, 0
            if is_over := self._owed > BURST_SECONDS:
                _found_used_up.pop(self, None)
                _found_used_up[self] = now
            return is_over

    def wait(self) -> None:
        while self.is_used_up():
            time.sleep(_LOOK_SECONDS)


def _least_share(now: float) -> float:
    while _found_used_up:
        oldest, at = next(iter(_found_used_up.items()))
        if now - at < _FORGET_SECONDS:
            break
        del _found_used_up[oldest]
    return max(SPARE_SHARE / max(len(_found_used_up), 1), LEAST_SHARE)


class Line:
    """Where one party waits for its allowance, on the event loop and in order."""

    def __init__(self, at_once: int) -> None:
        self.allowance = Allowance()
        self._places = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def turn(self, longest_wait: float) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(longest_wait):
                    await held.enter_async_context(self._places)
                    while self.allowance.is_used_up():
                        await asyncio.sleep(_LOOK_SECONDS)
            except TimeoutError:
                raise WaitedTooLong from None
            yield
