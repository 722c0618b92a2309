"""One query for many idle connections, where each would otherwise make its own."""

import asyncio
from collections.abc import Callable, Collection, Hashable
from functools import partial
from typing import Generic, TypeVar

from games.sockets.background import in_background
from games.sockets.database import in_database_thread

Key = TypeVar("Key", bound=Hashable)

_GATHER_SECONDS = 2
_KEYS_A_QUERY = 100  # few enough that a race's grab does not wait long behind them


class BatchedCheck(Generic[Key]):
    def __init__(self, passing: Callable[[Collection[Key]], Collection[Key]]) -> None:
        self._passing = passing
        self._asked: list[tuple[Key, Callable[[bool], object]]] = []

    def unless_passed(self, key: Key, alarm: Callable[[], object]) -> None:
        """Calls `alarm` within a few seconds, if the key fails or cannot be checked."""
        self._ask(key, lambda passed: passed or alarm())

    async def passes(self, key: Key) -> bool:
        answer = asyncio.get_running_loop().create_future()
        self._ask(key, lambda passed: None if answer.done() else answer.set_result(passed))
        return bool(await answer)

    def _ask(self, key: Key, tell: Callable[[bool], object]) -> None:
        if not self._asked:
            in_background(self._test_shortly())
        self._asked.append((key, tell))

    async def _test_shortly(self) -> None:
        try:
            await asyncio.sleep(_GATHER_SECONDS)
        finally:
            asked, self._asked = self._asked, []
        for start in range(0, len(asked), _KEYS_A_QUERY):
            batch = asked[start : start + _KEYS_A_QUERY]
            try:
                passed = await in_database_thread(partial(self._passing, {key for key, _ in batch}))
            except Exception:  # each caller then checks alone, and reports the error
                passed = ()
            for key, tell in batch:
                tell(key in passed)
