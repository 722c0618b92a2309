"""Each caller's share of a web process: of its threads, and of its CPU."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.http import parse_cookie

from accounts.requests import ACCOUNT, network_around
from games.core.allowance import Line

T = TypeVar("T")

THREADS_EACH = 2  # a caller's further requests wait without holding up anyone else
LONGEST_WAIT_SECONDS = 20
_REMEMBERED = 10_000


class Pace:
    def __init__(self) -> None:
        self._line = Line(THREADS_EACH)
        self._last_cost = 0.0

    @asynccontextmanager
    async def admit(self, work: Callable[[], T]) -> AsyncIterator[Callable[[], T]]:
        """Waits for the caller's allowance, and gives the work back with a meter on it."""
        cost = 0.0

        def metered() -> T:
            nonlocal cost
            began = time.thread_time()
            try:
                return work()
            finally:
                cost = time.thread_time() - began

        async with self._line.turn(LONGEST_WAIT_SECONDS):
            # In advance, so that two heavy requests do not start together.
            self._line.allowance.spend(advance := self._last_cost)
            try:
                yield metered
            finally:
                self._line.allowance.spend(cost - advance)
                self._last_cost = cost


class Share:
    def __init__(self) -> None:
        self.threads = asyncio.Semaphore(THREADS_EACH)
        self._reads, self._writes = Pace(), Pace()  # apart, so that no move waits behind pages

    def pace_for(self, environ: dict[str, Any]) -> Pace | None:
        path = environ["PATH_INFO"]
        if not settings.RATE_LIMITS or path.startswith(settings.STATIC_URL):
            return None
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return self._reads
        # Hashing a password takes much CPU but not the GIL, and has its own limits.
        return None if path.startswith("/accounts/") else self._writes


class Shares:
    """For use from one event loop. A share is chosen before the database can say who is calling.

    So a token or cookie counts as its address until an answer has shown whose it is: made-up ones
    earn nothing, and nor do many of one account's.
    """

    def __init__(self) -> None:
        self.named: Callable[[Hashable], Share] = lru_cache(_REMEMBERED)(lambda name: Share())
        self._accounts: OrderedDict[int, int] = OrderedDict()  # by the hash of a credential

    def of(self, environ: dict[str, Any]) -> Share:
        account = self._accounts.get(_credential(environ))
        return self.named(account or network_around(environ["REMOTE_ADDR"]))

    def learn_from(self, answered: dict[str, Any]) -> None:
        if ACCOUNT in answered and (credential := _credential(answered)):
            self._accounts.pop(credential, None)
            if answered[ACCOUNT]:
                self._accounts[credential] = answered[ACCOUNT]
            if len(self._accounts) > _REMEMBERED:
                self._accounts.popitem(last=False)


def _credential(environ: dict[str, Any]) -> int:
    """0 if there is none."""
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    sent = environ.get("HTTP_AUTHORIZATION"), session
    return hash(sent) if any(sent) else 0
