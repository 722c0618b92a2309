"""Celery's workers and schedule, in threads of this process."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from celery import beat
from celery.concurrency.base import BasePool, apply_target
from celery.worker import state
from celery.worker.consumer import Consumer
from django.conf import settings

from antsite.celery import app, make_app
from antsite.hosting import web_presence
from antsite.hosting.backups.schedule import worker_is_stopping
from antsite.hosting.fair_pool import FairPool
from antsite.hosting.startup import watch_database
from games.outbound.jobs import SHARE

logger = logging.getLogger(__name__)


@contextmanager
def workers_in_threads(queues: Iterable[str]) -> Iterator[None]:
    """One for each queue, so that no bot or slow server delays the sweep or each other."""
    watch_database()
    for queue in queues:
        _start_worker(queue)
    try:
        yield
    finally:
        # An orderly stop takes seconds, so workers just end with the process. Python waits
        # for running jobs. The rest are dropped, unreported, and the sweep redoes them.
        logging.getLogger("celery").setLevel(logging.CRITICAL + 1)
        worker_is_stopping.set()


@contextmanager
def schedule_in_thread(*, beside_web: bool) -> Iterator[None]:
    scheduler = _Scheduler if beside_web else _SchedulerApart
    schedule = beat.Service(app, max_interval=1, scheduler_cls=scheduler)
    threading.Thread(target=schedule.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        schedule.stop()


class _Scheduler(beat.Scheduler):
    """Tries each job once. Celery's own waits ever longer for a broker that is down."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            if self.is_wanted(entry.name):
                app.send_task(entry.task, retry=False, **entry.options)
        except Exception as error:
            logger.warning("Could not schedule %s: %s", entry.name, error)

    producer: Any = None

    def is_wanted(self, name: str) -> bool:
        return True


class _SchedulerApart(_Scheduler):
    def is_wanted(self, name: str) -> bool:
        """A sweep says that the site is up, and it is not while nobody can reach it."""
        if name == "sweep" and not web_presence.is_any_running():
            logger.warning("No web process is running, so every clock is stopped.")
            return False
        return True


class _InPlace(BasePool):
    """Runs a job in the calling thread, which is one of `_Consumer`'s."""

    def on_apply(self, *args: Any, **kwargs: Any) -> None:
        apply_target(*args, **kwargs)


class _Consumer(Consumer):
    """Takes every job from the broker at once, and runs each account's in turn."""

    def __init__(self, run: Callable[[Any], None], *, pool: BasePool, **options: Any) -> None:
        self._threads = FairPool(pool.limit, name=options["hostname"])
        super().__init__(partial(self._line_up, run), pool=pool, **options)

    def _line_up(self, run: Callable[[Any], None], job: Any) -> None:
        if not self._threads.offer(job.request_dict.get(SHARE) or job.id, partial(run, job)):
            logger.warning("An account has too many %s waiting. The sweep will retry.", job.name)
            job.acknowledge()
            state.task_ready(job)

    def ensure_connected(self, conn: Any) -> Any:
        """Every second. Celery's own pauses grow to half a minute."""

        def complain(error: Exception, pause: float) -> None:
            logger.warning("Workers cannot reach Redis: %s", error)

        return conn.ensure_connection(complain, interval_start=1, interval_step=0, interval_max=1)


def _start_worker(queue: str) -> None:
    own_app: Any = make_app()  # an app, not a worker, remembers which queues to consume
    worker = own_app.WorkController(
        hostname=f"{queue}@antsite",
        pool_cls=_InPlace,
        consumer_cls=_Consumer,
        concurrency=settings.THREADS[queue],
        queues=[queue],
        use_eventloop=False,  # there is only one such loop in a process
        prefetch_multiplier=0,  # no limit, or one account's backlog would hide everybody else's
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
