"""A process and a database for each size of site."""

import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import get_context
from typing import Any

import django
import psycopg

from bench.measuring import need_services


def _set_up(env: dict[str, str]) -> None:
    for name in [name for name in os.environ if "ANTSITE" in name]:
        del os.environ[name]
    os.environ.update(env, DJANGO_SETTINGS_MODULE="antsite.settings", ANTSITE_RATE_LIMITS="off")
    django.setup()


def probe(function: str, *args: Any) -> Any:
    """Imported late, once Django knows which database is this process's."""
    return getattr(import_module("bench.growth.probe"), function)(*args)


@contextmanager
def site_process(matches: int) -> Iterator[Executor]:
    postgres, redis = need_services()
    name = f"growth_{matches}"
    with (
        psycopg.connect(postgres, autocommit=True) as admin,
        suppress(psycopg.errors.DuplicateDatabase),  # an earlier run has filled it
    ):
        admin.execute(f"CREATE DATABASE {name}")
    with tempfile.TemporaryDirectory() as folder:
        url = f"{postgres.rpartition('/')[0]}/{name}"
        env = {"DATABASE_URL": url, "REDIS_URL": redis, "ANTSITE_DATA_DIR": folder}
        with ProcessPoolExecutor(1, get_context("spawn"), _set_up, (env,)) as process:
            yield process
