"""What a web process measures. Labels come from short fixed lists, never from a request."""

from functools import cache
from typing import Any

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_requests = Counter("antsite_requests", "Answers.", ["kind", "status"])
_seconds = Histogram("antsite_request_seconds", "Time to answer.", ["kind"], buckets=_BUCKETS)
_turns = Histogram("antsite_turn_seconds", "Time to store and answer a turn.", buckets=_BUCKETS)
_sockets = Gauge("antsite_open_sockets", "WebSockets.", multiprocess_mode="livesum")
_feeds = Gauge("antsite_open_feeds", "Event streams and long polls.", multiprocess_mode="livesum")


def open_gauge(scope: dict[str, Any]) -> Gauge | None:
    if scope["type"] == "websocket":
        return _sockets
    return _feeds if scope["path"].startswith("/api/v1/events") else None


def count_request(scope: dict[str, Any], status: int, seconds: float) -> None:
    kind = _kind_of(scope)
    count, times = _meters(kind, status)
    count.inc()
    if times:
        times.observe(seconds)


def _kind_of(scope: dict[str, Any]) -> str:
    path = scope["path"]
    if scope["type"] == "websocket":
        return "socket"
    if not path.startswith("/api/"):
        return "static" if path.startswith("/static/") else "page"
    if scope["method"] == "POST" and path.endswith(("/turns", "/turns/")):
        return "turn"
    return "feed" if path.startswith("/api/v1/events") else "api"


@cache
def _meters(kind: str, status: int) -> tuple[Counter, Histogram | None]:
    count = _requests.labels(kind, status)
    if kind == "turn":  # a refusal is quick, and would flatter the figure
        return count, _turns if status == 201 else None
    return count, None if kind == "feed" else _seconds.labels(kind)  # a long poll is meant to wait
