"""How the whole site stands, read at each scrape. Every command reports the same."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from prometheus_client.core import GaugeMetricFamily

from antsite.hosting.health import overdue_seconds, sweep_lag
from antsite.hosting.redis.client import redis_client, redis_error


class SiteCollector:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = {"database": False}
        try:
            yield from _from_database()
            up["database"] = True
        except DatabaseError:
            pass
        finally:
            connection.close()  # each scrape has a thread of its own
        if settings.REDIS_URL:
            try:
                lengths: dict[str, Any] = {q: redis_client().llen(q) for q in settings.QUEUES}
                yield _gauge("queue_length", "Jobs that no worker has taken.", "queue", lengths)
                up["redis"] = True
            except redis_error():
                up["redis"] = False
        yield _gauge("service_up", "1 while it answers.", "service", up)


def _from_database() -> Iterator[GaugeMetricFamily]:
    lag = sweep_lag()
    seconds = float("inf") if lag is None else lag.total_seconds()
    yield GaugeMetricFamily("antsite_sweep_lag_seconds", "Since the last sweep began.", seconds)
    yield _gauge("overdue_seconds", "How late the oldest due work is.", "work", overdue_seconds())


def _gauge(name: str, meaning: str, label: str, values: dict[str, Any]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"antsite_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
