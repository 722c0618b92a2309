"""The child process that runs bots' searches, so that they never hold the server's GIL.

It answers pickled calls from its parent until its input closes, so it ends with the parent.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable

_NICENESS = 15


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            pickle.dump(_answer(function, args), sys.stdout.buffer)
            sys.stdout.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)  # an ordinary exit would flush again, and complain


def _answer(function: Callable[..., object], args: tuple[object, ...]) -> tuple[object, str | None]:
    try:
        return function(*args), None
    except Exception:
        return None, traceback.format_exc()


if __name__ == "__main__":
    main()
