"""Writing a backup of one instant, without holding up a running site."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.sessions import SessionStore
from antsite.environment import SetupError
from antsite.hosting.backups.format import FORMAT, known_steps, line, tables_after


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    name = connection.settings_dict["NAME"]
    is_missing = connection.vendor == "sqlite" and not Path(name).exists()
    if is_missing or not MigrationRecorder(connection).has_table():
        raise SetupError(f"There is no site in {name}. Check ANTSITE_DATA_DIR and DATABASE_URL.")
    count = 0
    with _snapshot(), gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        steps = known_steps(MigrationRecorder(connection).applied_migrations())
        made = {"by": version("antsite"), "at": timezone.now(), "secret_key": settings.SECRET_KEY}
        packed.write(line({"format": FORMAT, **made, "migrations": steps}))
        for table, model in tables_after(steps).items():
            fields = [field.attname for field in model._meta.local_concrete_fields]
            packed.write(line({"table": table, "fields": fields}))
            for row in model._base_manager.order_by("pk").values_list(*fields).iterator(500):
                packed.write(line(row))
                count += 1
        packed.write(line({"rows": count}))
    file.flush()
    return count


def key_fits_latest_session() -> bool:
    """It does not if the command was run away from the site's data directory, and made a key."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return True
    try:
        for latest in Session.objects.order_by("-expire_date")[:1]:
            signing.Signer(salt=SessionStore().key_salt).unsign(latest.session_data)
    except signing.BadSignature:
        return False
    return True


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the only write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
