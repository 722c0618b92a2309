"""What a worker measures."""

import time
from typing import Any

from celery.signals import task_postrun, task_prerun
from prometheus_client import Counter, Histogram

from antsite.celery import QUEUED_AT

_BUCKETS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)
_lag = Histogram("antsite_queue_lag_seconds", "A job's wait.", ["queue"], buckets=_BUCKETS)
_seconds = Histogram("antsite_job_seconds", "A job's run.", ["job"], buckets=_BUCKETS)
_failures = Counter("antsite_job_failures", "Jobs that raised an error.", ["job"])


@task_prerun.connect
def _job_starts(task: Any, **signal: Any) -> None:
    request = task.request
    request.started_at = time.monotonic()
    if queued_at := request.get(QUEUED_AT):
        _lag.labels(request.delivery_info["routing_key"]).observe(max(time.time() - queued_at, 0))


@task_postrun.connect
def _job_ends(task: Any, state: str, **signal: Any) -> None:
    _seconds.labels(task.name).observe(time.monotonic() - task.request.started_at)
    _failures.labels(task.name).inc(state == "FAILURE")
