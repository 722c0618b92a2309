"""This process's share of the throwaway PostgreSQL and Redis, in the run that has them."""

import os
import uuid
from contextlib import contextmanager

import psycopg
import redis

POSTGRES_URL = os.environ.get("ANTSITE_TEST_DATABASE_URL")
REDIS_URL = os.environ.get("ANTSITE_TEST_REDIS_URL")
HAS_SERVICES = bool(POSTGRES_URL and REDIS_URL)

# Sixteen Redis numbers for each pytest worker. The first is for Django in the worker itself.
_first = 16 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_free_redis_numbers = list(range(_first + 1, _first + 16))
OWN_REDIS_URL = f"{REDIS_URL}/{_first}" if REDIS_URL else ""


def database_url(name):
    return f"{POSTGRES_URL.rpartition('/')[0]}/{name}"


def administer(statement):
    with psycopg.connect(POSTGRES_URL, autocommit=True) as admin:
        admin.execute(statement)


@contextmanager
def own_services(template="template1"):
    """The settings of a database and a Redis number that nothing else uses."""
    if not HAS_SERVICES:
        yield {}
        return
    name, number = f"site_{uuid.uuid4().hex}", _free_redis_numbers.pop()
    redis_url = f"{REDIS_URL}/{number}"
    administer(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield {"DATABASE_URL": database_url(name), "REDIS_URL": redis_url}
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
        with redis.Redis.from_url(redis_url) as client:
            client.flushdb()
        _free_redis_numbers.append(number)
