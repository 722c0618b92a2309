"""What the commands that run a site, or one part of it, have in common."""

import atexit
import signal
import sys
import time
from contextlib import suppress
from typing import NoReturn

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from antsite.environment import SetupError
from antsite.hosting.startup import check_redis, prepare_database
from antsite.hosting.web_presence import require_same_secret_key

_OPEN_FILES = 65_536


def require_redis(role: str) -> None:
    if not settings.REDIS_URL:
        raise SetupError(f"{role} needs Redis, to reach the other processes. Set REDIS_URL.")


def exit_on_signals() -> None:
    # Uvicorn raises these again once it has shut down; they mean an orderly exit.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))


def claim_data_directory() -> None:
    """Until this process ends, however it ends. Only PostgreSQL with Redis serves several."""
    if connection.vendor == "postgresql" and settings.REDIS_URL:
        return
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SetupError(
            f"Another `antsite serve` is using {settings.DATA_DIR}. "
            "Stop it first, or set ANTSITE_DATA_DIR to run a separate site."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot use {settings.DATA_DIR} as ANTSITE_DATA_DIR: {error}") from None
    atexit.register(lock.release)


def prepare() -> None:
    _allow_many_sockets()
    check_redis()
    prepare_database()
    if settings.REDIS_URL:
        require_same_secret_key()


def _allow_many_sockets() -> None:
    """Each is an open file, and most systems start a process with a limit of 1,024 or less."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run_until_stopped(announcement: str) -> NoReturn:
    print(announcement, flush=True)
    while True:
        time.sleep(1)  # briefly, since a signal that lands on another thread does not wake it
