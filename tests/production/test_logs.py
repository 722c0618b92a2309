"""What reaches the log."""

import json
import logging

import psycopg
import pytest
import redis
from django.db import OperationalError

from antsite.hosting.logs.formats import Json, Text
from antsite.hosting.logs.repeats import RepeatFilter
from antsite.hosting.logs.requests import log_request
from games.models import Match, Webhook

pytestmark = pytest.mark.once


def record_of(error):
    return logging.LogRecord("x", logging.ERROR, "", 0, "Broke: %s", (error,), (None, error, None))


def assert_hidden(secret, text):
    for form in (Text(), Json()):
        written = form.format(record_of(ValueError(text)))
        assert "ValueError" in written
        assert secret not in written


@pytest.mark.parametrize(
    "text",
    [
        "postgres://ant:hunter2@db/ants",
        "redis://:a@hunter2@cache:6379/0",
        "host=db password=hunter2",
        "Authorization: Bearer hunter2",
        "Cookie: sessionid=hunter2",
        "GET /ws/me?ticket=hunter2",
        "/oauth/authorize?state=1&code=hunter2",
        "/accounts/password/reset/key/1-hunter2/",
        "/accounts/confirm-email/hunter2/",
        "Internal Server Error: /unsubscribe/hunter2/",
        "POST https://push.example.org/send/hunter2 failed",
        "violates check constraint\nDETAIL:  Failing row contains (hunter2).",
        repr(ValueError("violates check constraint\nDETAIL:  Failing row contains (hunter2).")),
    ],
)
def test_secrets_in_messages_and_tracebacks_are_hidden(text):
    assert_hidden("hunter2", text)


def test_real_tokens_seeds_and_webhook_secrets_are_hidden(al):
    match = Match.objects.get(pk=al.create(bots=["easy"])["id"])
    for secret in (al.token, match.seed, Webhook().secret):
        assert_hidden(secret[10:30], f"KeyError({secret!r})")


def test_a_request_cannot_forge_a_line(caplog):
    path = '/a"\n{"level": "ERROR"}'
    log_request({"client": ("::1", 1), "method": "GET", "path": path}, 404, 0.01)
    (record,) = caplog.records
    (line,) = Text().format(record).splitlines()
    assert line.endswith("404 10.0 ms")
    (line,) = Json().format(record).splitlines()
    fields = json.loads(line)
    assert list(fields)[:4] == ["time", "level", "logger", "process"]
    assert list(fields.items())[4:] == [
        *(("client", "::1"), ("method", "GET"), ("path", path), ("status", 404), ("ms", 10.0))
    ]


def test_json_has_the_documented_fields_and_none_that_a_library_attached():
    record = record_of(ValueError("no"))
    record.created, record.data = 0.12, {"args": "a job's secret"}
    assert json.loads(Json().format(record)) == {
        "time": "1970-01-01T00:00:00.120+00:00",
        "level": "ERROR",
        "logger": "x",
        "process": record.process,
        "message": "Broke: no",
        "traceback": "ValueError: no",
    }


def test_an_outage_is_said_once_but_a_bug_every_time():
    def wrapped(cause):
        error = OperationalError("it failed\nat length")
        error.__cause__ = cause
        return record_of(error)

    repeats = RepeatFilter()
    outages = [wrapped(psycopg.errors.AdminShutdown()) for _ in range(3)]
    assert [repeats.filter(record) for record in outages] == [True, False, False]
    assert Text().format(outages[0]).endswith("The database is not answering: it failed")
    bugs = [wrapped(psycopg.errors.DeadlockDetected()) for _ in range(2)]
    assert all(repeats.filter(record) and record.exc_info for record in bugs)


def test_a_lost_redis_is_an_outage_but_a_refused_command_is_a_bug():
    lost, refused = record_of(redis.TimeoutError("slow")), record_of(redis.ResponseError("no"))
    assert RepeatFilter().filter(lost)
    assert Text().format(lost).endswith("Redis is not answering: slow")
    assert RepeatFilter().filter(refused)
    assert refused.exc_info
