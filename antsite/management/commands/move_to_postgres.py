import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from antsite.environment import SetupError
from antsite.hosting.backups.restoring import restore_backup

_BACK_UP = [sys.executable, "-c", "from antsite.cli import main; main()", "backup", "-"]


class Command(BaseCommand):
    help = "Copies the stopped SQLite site in ANTSITE_DATA_DIR to the new database DATABASE_URL."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise SetupError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if settings.MOVED_MARK.exists():
            raise SetupError(
                f"This site has moved already. To copy its old data, delete {settings.MOVED_MARK}."
            )
        _require_stopped_site()
        # In a process of its own, since settings name one database.
        on_sqlite = os.environ | {"DATABASE_URL": "", "PYTHONPATH": os.pathsep.join(sys.path)}
        with subprocess.Popen(_BACK_UP, env=on_sqlite, stdout=subprocess.PIPE) as backup:
            assert backup.stdout
            try:
                count = restore_backup(backup.stdout, keep_key=True)
            finally:
                backup.kill()
        settings.MOVED_MARK.touch()
        self.stdout.write(f"Copied {count} rows. Keep DATABASE_URL set from now on.")
        self.stdout.write(f"{settings.SQLITE_FILE} is unchanged, and no longer needed.")


def _require_stopped_site() -> None:
    path = settings.SQLITE_FILE
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=1, uri=True)) as source:
            # In WAL mode this is refused while any other connection is open, even an idle one.
            source.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SetupError(
                "The site is in use, so turns would be left behind. Stop it."
            ) from None
        raise SetupError(f"There is no site in {path}: {error}. Check ANTSITE_DATA_DIR.") from None
