"""Celery's workers and schedule, in threads of the serving process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat
from celery.worker import state as worker_state
from django.conf import settings

from antsite.celery import app, make_app

# Bots have a worker of their own, so that their thinking never delays the sweep.
_QUEUES = ("celery", "bots")


@contextmanager
def celery_in_threads() -> Iterator[None]:
    workers = [_start_worker(queue) for queue in _QUEUES]
    schedule = beat.Service(app, max_interval=1, scheduler_cls=beat.Scheduler)
    threading.Thread(target=schedule.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        # Jobs still queued may be dropped: the database knows what is due.
        schedule.stop()
        worker_state.should_stop = 0  # type: ignore[assignment]  # the exit code
        for worker in workers:
            worker.join(timeout=3)


def _start_worker(queue: str) -> threading.Thread:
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
    thread = threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True)
    thread.start()
    return thread
