"""What each web process does once it takes requests."""

import multiprocessing
import signal
import threading
from functools import cache

from django.conf import settings

from antsite.hosting import web_presence


async def on_serving() -> None:
    """Uvicorn calls this when it is ready, and every half minute after that."""
    _end_with_parent()
    if settings.REDIS_URL:
        web_presence.keep_announcing()


@cache
def _end_with_parent() -> None:
    """Or after `kill -9` of `serve`, its workers would keep the port from its successor."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return
    report = threading.excepthook

    def watch() -> None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    def report_unless_orphaned(failure: threading.ExceptHookArgs) -> None:
        parent.join(1)
        if parent.is_alive():  # Uvicorn's thread that answers the parent fails when that dies
            report(failure)

    threading.excepthook = report_unless_orphaned
    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
