"""Running a long computation in a low-priority child process. Each thread has its own."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

import games

T = TypeVar("T")
Args = TypeVarTuple("Args")
_own = threading.local()


class ThinkingFailed(Exception):
    pass


def think(function: Callable[[*Args], T], *args: *Args) -> T:
    """`function(*args)`, which must be plain Python that pickles."""
    thinker = getattr(_own, "thinker", None)
    if thinker is None or thinker.poll() is not None:
        thinker = _own.thinker = _start()
    assert thinker.stdin
    assert thinker.stdout
    call = pickle.dumps((function, args))
    try:
        thinker.stdin.write(call)
        thinker.stdin.flush()
        answer, failure = pickle.load(thinker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        thinker.kill()
        with suppress(OSError):
            thinker.communicate()
        raise ThinkingFailed("The thinking process ended.") from error
    if failure:
        raise ThinkingFailed(failure)
    return cast(T, answer)


def _start() -> subprocess.Popen[bytes]:
    # Not `multiprocessing`: its children outlive a killed parent, and Celery workers cannot use it.
    return subprocess.Popen(
        [sys.executable, "-m", "games.core.thinker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(games.__file__).parents[1],
    )
