"""Whether this process should be sent requests, and what is wrong."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Min, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from antsite.hosting.redis.client import redis_client, redis_error
from games.actions.disk import is_disk_full
from games.api.problems import problem_response
from games.errors import Unavailable
from games.models import Heartbeat, Match, Notice, QueuedMail
from venue.banners import stop_until

LATE_SWEEP = timedelta(seconds=10)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return problem_response(Unavailable())
    if is_disk_full():
        return problem_response(Unavailable(is_disk_full=True))
    return JsonResponse({"status": "ok"})


@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    """Only the database decides. Every node shares Redis and the workers, and plays on without."""
    try:
        lag = sweep_lag()
        checks = {
            "database": "full" if is_disk_full() else "ok",
            "sweep": "late" if lag is None or lag > LATE_SWEEP else "ok",
        }
    except DatabaseError:
        checks = {"database": "down", "sweep": "unknown"}
    if settings.REDIS_URL:
        checks["redis"] = "ok" if is_redis_up() else "down"
    if checks["database"] != "ok":
        body = {"status": "unavailable", "checks": checks}
        return JsonResponse(body, status=503, headers={"Retry-After": "5"})
    status = "ok" if set(checks.values()) == {"ok"} else "degraded"
    return JsonResponse({"status": status, "checks": checks})


def sweep_lag() -> timedelta | None:
    """None until the first."""
    beat = Heartbeat.objects.first()
    return timezone.now() - beat.at if beat else None


def overdue_seconds() -> dict[str, float]:
    """How late the oldest due work of each kind is."""
    refereed = Match.objects.filter(referee__isnull=False)
    return {
        "time_out": _longest_wait(Match.objects.filter(bot_due_at=None), "deadline"),
        "race": _longest_wait(Match.objects.filter(referee=None), "due_at"),
        "race_queue": 0 if stop_until(timezone.now()) else _longest_wait(refereed, "queued_at"),
        "mail": _longest_wait(Notice.objects.all(), "email_due_at"),
        "mail_queue": _longest_wait(QueuedMail.objects.all(), "created_at"),
        "push": _longest_wait(Notice.objects.all(), "push_due_at"),
    }


def _longest_wait(rows: QuerySet[Any], field: str) -> float:
    now = timezone.now()
    oldest = rows.filter(**{f"{field}__lte": now}).aggregate(oldest=Min(field))["oldest"]
    return (now - (oldest or now)).total_seconds()


def is_redis_up() -> bool:
    try:
        return bool(redis_client().ping())
    except redis_error():
        return False
