"""What the commands that run a site, or one part of it, have in common."""

import signal
import sys
import time
from typing import NoReturn

from django.conf import settings

from antsite.environment import SetupError
from antsite.startup import check_redis, prepare_database
from antsite.web_presence import warn_of_another_secret_key


def require_redis(role: str) -> None:
    if not settings.REDIS_URL:
        raise SetupError(f"{role} needs Redis, to reach the other processes. Set REDIS_URL.")


def exit_on_signals() -> None:
    # Uvicorn raises these again once it has shut down; they mean an orderly exit.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))


def prepare() -> None:
    check_redis()
    prepare_database()
    if settings.REDIS_URL:
        warn_of_another_secret_key()


def run_until_stopped(announcement: str) -> NoReturn:
    print(announcement, flush=True)
    while True:
        time.sleep(1)  # briefly, since a signal that lands on another thread does not wake it
