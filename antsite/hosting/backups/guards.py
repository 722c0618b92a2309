"""What a restore must not overwrite: a site's data, or its secret key."""

import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.db import connection

from accounts.models import User
from antsite import environment
from antsite.environment import SetupError
from games.models import Heartbeat
from games.models.heartbeat import SHORTEST_OUTAGE


def require_unused_database(restored_tables: Iterable[str]) -> None:
    present = set(connection.introspection.table_names())
    ours = {*connection.introspection.django_table_names(), *restored_tables, "django_migrations"}
    if present - ours or (User._meta.db_table in present and User.objects.exists()):
        raise SetupError(
            f"The database {connection.settings_dict['NAME']} already holds data, and is never "
            "overwritten. Choose a new one with ANTSITE_DATA_DIR or DATABASE_URL."
        )
    if Heartbeat._meta.db_table in present:
        with connection.cursor() as cursor:
            if _is_running(cursor):
                raise SetupError("A site is running on that database. Stop it first.")


def _is_running(cursor: Any) -> bool:
    def last_beat() -> Any:
        cursor.execute(f"SELECT at FROM {Heartbeat._meta.db_table}")
        return cursor.fetchall()

    before = last_beat()
    time.sleep(SHORTEST_OUTAGE.total_seconds() if before else 0)
    return bool(last_beat() != before)


def check_key(key: str) -> None:
    if key == settings.SECRET_KEY:
        return
    otherwise = "or pass --keep-key, which signs everybody out and ends push subscriptions"
    if environment.text("ANTSITE_SECRET_KEY"):
        raise SetupError(f"The backup has another ANTSITE_SECRET_KEY. Use that one, {otherwise}.")
    if connection.vendor != "sqlite" and settings.SQLITE_FILE.exists():
        raise SetupError(
            f"{settings.DATA_DIR} holds another site's secret key. "
            f"Choose a new ANTSITE_DATA_DIR, {otherwise}."
        )


def adopt_key(key: str) -> None:
    if key != settings.SECRET_KEY:
        _write_privately("secret_key.before-restore", settings.SECRET_KEY)
        _write_privately("secret_key", key)


def _write_privately(name: str, text: str) -> None:
    with NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as file:
        file.write(text)
    Path(file.name).replace(settings.DATA_DIR / name)
