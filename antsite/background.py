"""Celery's workers and schedule, in threads of the serving process."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat
from django.conf import settings

from antsite.celery import app, make_app

# Each has a worker of its own, so that no bot or slow server delays the sweep or each other.
_QUEUES = ("celery", "bots", "notices", "webhooks", "reviews")


@contextmanager
def celery_in_threads() -> Iterator[None]:
    for queue in _QUEUES:
        _start_worker(queue)
    schedule = beat.Service(app, max_interval=1, scheduler_cls=beat.Scheduler)
    threading.Thread(target=schedule.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        # An orderly stop takes seconds, so workers just end with the process. Python waits
        # for running jobs. Any that arrive meanwhile fail, unreported, and the sweep redoes them.
        schedule.stop()
        logging.getLogger("celery").setLevel(logging.CRITICAL + 1)


def _start_worker(queue: str) -> None:
    own_app: Any = make_app()  # an app, not a worker, remembers which queues to consume
    worker = own_app.WorkController(
        hostname=f"{queue}@antsite",
        pool_cls="threads",
        concurrency=settings.THREADS[queue],
        queues=[queue],
        use_eventloop=False,  # there is only one such loop in a process
        prefetch_multiplier=0,  # without that loop, a full prefetch window stalls for seconds
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
