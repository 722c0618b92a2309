"""Checks that the services answer and brings the database up to date."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from antsite.environment import SetupError, first_line

_MIGRATION_LOCK = (0x616E7473, 1)
_migrate = partial(call_command, "migrate", verbosity=0, interactive=False, skip_checks=True)


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    options = settings.REDIS_TIMEOUTS | settings.REDIS_TLS
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **options) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise SetupError(f"Cannot use Redis (REDIS_URL): {first_line(error)}") from None


def watch_database() -> None:
    if connection.vendor == "postgresql":
        from antsite.hosting.postgres import watchdog

        watchdog.start()


def prepare_database() -> None:
    with sole_use_of_schema():
        executor = MigrationExecutor(connection)
        if not executor.loader.applied_migrations:
            make_tables()
        elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()


def make_tables() -> None:
    """All or none, straight from the models. To replay every migration takes ten times as long."""
    MigrationRecorder(connection).ensure_schema()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        _migrate(fake=True)
        _migrate()  # with nothing to apply, it only makes the permissions


def require_database() -> None:
    """For commands that run beside a site, which must neither make one nor migrate it."""
    name = connection.settings_dict["NAME"]
    if connection.vendor != "sqlite" or Path(name).exists():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
    raise SetupError(
        f"There is no site of this version in {name}. Use the site's ANTSITE_DATA_DIR and "
        "DATABASE_URL, and start it first."
    )


@contextmanager
def sole_use_of_schema() -> Iterator[None]:
    try:
        with _only_migrator():
            yield
    except (DatabaseError, OSError) as error:
        name = connection.settings_dict["NAME"]
        raise SetupError(f"Cannot use the database {name}: {first_line(error)}") from None
    finally:
        connection.close()


@contextmanager
def _only_migrator() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            # It will hold sessions, seeds and hands, and its folder may be open to others.
            Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            yield
        return
    import psycopg

    # Outside the pool, which would hide the cause of a failure behind its own time-out.
    try:
        holder = psycopg.connect(**connection.get_connection_params())
    except (psycopg.Error, UnicodeError, ImproperlyConfigured) as error:
        raise SetupError(f"Cannot use PostgreSQL (DATABASE_URL): {first_line(error)}") from None
    # A transaction's lock, since a pooler would leave a session's behind on its own connection.
    # Those who wait hold no connection of the pooler's, which the migrations may need.
    with closing(holder):
        take = "SELECT 1 WHERE pg_try_advisory_xact_lock(%s, %s)"
        while not holder.execute(take, _MIGRATION_LOCK).fetchone():
            holder.rollback()
            time.sleep(0.2)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()
