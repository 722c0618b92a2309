"""A pool of threads that accounts share in turn."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

logger = logging.getLogger(__name__)

Job = Callable[[], object]
LONGEST_LINE = 1000


class FairPool:
    """An account has one job in the pool at a time. When that ends, its next joins the back."""

    def __init__(self, threads: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._guard = threading.Lock()
        self._lines: dict[Hashable, deque[Job]] = {}  # behind each account's job in the pool

    def offer(self, account: Hashable, job: Job) -> bool:
        """False if too many of this account's jobs are waiting."""
        with self._guard:
            if (line := self._lines.get(account)) is None:
                self._lines[account] = deque()
                self._start(account, job)
            elif len(line) < LONGEST_LINE:
                line.append(job)
            else:
                return False
        return True

    def _start(self, account: Hashable, job: Job) -> None:
        with suppress(RuntimeError):  # the process is ending
            self._threads.submit(self._run, account, job)

    def _run(self, account: Hashable, job: Job) -> None:
        try:
            job()
        except Exception:
            logger.exception("A job failed.")
        with self._guard:
            if line := self._lines[account]:
                self._start(account, line.popleft())
            else:
                del self._lines[account]
