"""The child process that runs long computations, so that they never hold the server's GIL.

It answers each pickled call in a thread, until its input closes. So it ends with its parent.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress

_importing, _writing = threading.Lock(), threading.Lock()


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            threading.Thread(target=_answer, args=pickle.load(sys.stdin.buffer)).start()
    os._exit(0)  # an ordinary exit would wait for the threads


def _answer(number: int, call: bytes) -> None:
    try:
        with _importing:
            function, args = pickle.loads(call)
        answer = pickle.dumps((function(*args), None))
    except Exception:
        answer = pickle.dumps((None, traceback.format_exc()))
    with _writing, suppress(BrokenPipeError):
        pickle.dump((number, answer), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
