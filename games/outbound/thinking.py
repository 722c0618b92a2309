"""Running long computations in two child processes, which start when first needed.

One takes what a player is waiting for. The other takes the rest, at a lower priority.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

import games
from games.outbound.jobs import release_connection

T = TypeVar("T")
Args = TypeVarTuple("Args")


class ThinkingFailed(Exception):
    pass


class _Process:
    """Works on all of its calls at once, so that a short one never waits for a long one."""

    def __init__(self, niceness: int) -> None:
        # Not `multiprocessing`: its children outlive a killed parent, and Celery cannot use it.
        self._child = subprocess.Popen(
            [sys.executable, "-m", "games.core.thinker", str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(games.__file__).parents[1],
        )
        self.has_ended = False
        self._writing, self._numbers = threading.Lock(), count()
        self._answers: dict[int, Future[Any]] = {}
        threading.Thread(target=self._read_answers, name="thinker", daemon=True).start()

    def ask(self, call: bytes, seconds: float) -> Any:
        assert self._child.stdin
        number = next(self._numbers)
        answer = self._answers[number] = Future()
        # By a timer, since writing to a process that has stopped reading would block too.
        cut_off = threading.Timer(seconds, self._child.kill)
        cut_off.daemon = True
        cut_off.start()
        try:
            with self._writing:
                pickle.dump((number, call), self._child.stdin)
                self._child.stdin.flush()
            return answer.result()
        except (OSError, ValueError):
            raise ThinkingFailed("The thinking process ended.") from None
        finally:
            cut_off.cancel()
            del self._answers[number]

    def _read_answers(self) -> None:
        assert self._child.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                number, answer = pickle.load(self._child.stdout)
                self._answers[number].set_result(answer)
        self.has_ended = True
        self._child.kill()
        with self._writing, suppress(OSError), self._child:  # which closes its pipes
            pass
        for unanswered in list(self._answers.values()):
            if not unanswered.done():
                unanswered.set_exception(OSError())


class _Thinker:
    def __init__(self, niceness: int, longest_seconds: float) -> None:
        self.niceness, self.longest_seconds = niceness, longest_seconds
        self._starting = threading.Lock()
        self._process: _Process | None = None

    def ask(self, call: bytes) -> Any:
        with self._starting:
            if self._process is None or self._process.has_ended:
                self._process = _Process(self.niceness)
            process = self._process
        return process.ask(call, self.longest_seconds)


_PROMPT, _SPARE = _Thinker(5, longest_seconds=20), _Thinker(15, longest_seconds=60)
_chosen = ContextVar("thinker", default=_PROMPT)


def think(function: Callable[[*Args], T], *args: *Args) -> T:
    """`function(*args)`, which must be plain Python that pickles."""
    release_connection()
    answer, failure = pickle.loads(_chosen.get().ask(pickle.dumps((function, args))))
    if failure:
        raise ThinkingFailed(failure)
    return cast(T, answer)


@contextmanager
def in_spare_time() -> Iterator[None]:
    """Thinking inside it gives way to all other thinking."""
    before = _chosen.set(_SPARE)
    try:
        yield
    finally:
        _chosen.reset(before)
