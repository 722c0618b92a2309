"""Shares a few thinking processes among many matches, the nearest deadline first."""

import multiprocessing
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.core.game_type import Json
from games.runner.thinker import serve

_LONGEST_WAIT = 24 * 3600  # a pipe cannot be polled for much longer


class BotFailed(Exception):
    """Says how, in words for its author."""


class _Thinker:
    """It starts when it is first needed, and again after it was stopped."""

    def __init__(self, bot: str) -> None:
        self._bot = bot
        self._process: multiprocessing.process.BaseProcess | None = None
        self._is_loaded = self._is_closed = False
        self._starting = threading.Lock()

    def load(self, by: float) -> None:
        if self._is_loaded and self._process and not self._process.is_alive():
            self.stop()
        if self._process is None:
            self._start()
        if not self._is_loaded:
            if not self._pipe.poll(_seconds_to(by)):  # left to load, for the next turn
                raise BotFailed("The bot was still loading when the clock ran low.")
            if failure := self._receive():
                self.stop()
                raise BotFailed(failure)
            self._is_loaded = True

    def think(self, match: Json, seconds: float, by: float) -> list[Json]:
        self.load(by)
        allowed = min(seconds, _seconds_to(by))
        self._pipe.send(match)
        if not self._pipe.poll(allowed):
            self.stop()
            limit = "--think-seconds" if allowed == seconds else "the match's clock"
            raise BotFailed(f"The bot was stopped after {allowed:.1f} s, all that {limit} allows.")
        answer: list[Json] | str = self._receive()
        if isinstance(answer, str):
            raise BotFailed(answer)
        return answer

    def stop(self) -> int | None:
        process, self._process, self._is_loaded = self._process, None, False
        if process is None:
            return None
        process.kill()
        process.join()
        return process.exitcode

    def close(self) -> None:
        """Python cannot exit while a process of its own runs, so none may start after this."""
        with self._starting:
            self._is_closed = True
        self.stop()

    def _start(self) -> None:
        with self._starting:
            if self._is_closed:
                raise BotFailed("The bot is stopping.")
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=serve, args=(self._bot, theirs))
                process.start()
            self._process = process

    def _receive(self) -> Any:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            raise BotFailed(f"The bot's process ended, with status {self.stop()}.") from None


class Thinkers:
    def __init__(self, bot: str, jobs: int, seconds: float) -> None:
        self._seconds = seconds
        self._all = [_Thinker(bot) for _ in range(jobs)]
        self._idle = list(self._all)  # the last is taken first, so few are ever started
        self._waiting: list[float] = []
        self._changed = threading.Condition()

    def load(self) -> None:
        """Raises now if the bot cannot be loaded."""
        self._idle[-1].load(float("inf"))

    def think(self, match: Json, by: float) -> list[Json]:
        """Answers or raises before `by`, on the monotonic clock."""
        with self._borrowed(by) as thinker:
            try:
                return thinker.think(match, self._seconds, by)
            except OSError as error:
                thinker.stop()
                raise BotFailed(f"The bot's process could not be used: {error}") from None

    def close(self) -> None:
        for thinker in self._all:
            thinker.close()

    @contextmanager
    def _borrowed(self, by: float) -> Iterator[_Thinker]:
        def is_next() -> bool:
            return bool(self._idle) and by == min(self._waiting)

        with self._changed:
            self._waiting.append(by)
            is_served = self._changed.wait_for(is_next, _seconds_to(by))
            self._waiting.remove(by)
            self._changed.notify_all()
            if not is_served:
                raise BotFailed("Every job was busy until the clock ran low. Raise --jobs.")
            thinker = self._idle.pop()
        try:
            yield thinker
        finally:
            with self._changed:
                self._idle.append(thinker)
                self._changed.notify_all()


def _seconds_to(moment: float) -> float:
    return min(max(moment - time.monotonic(), 0), _LONGEST_WAIT)
