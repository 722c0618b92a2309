import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand
from django.db import Error as DatabaseError

from antsite.environment import SetupError, first_line
from antsite.hosting.backups.writing import key_fits_latest_session, write_backup

_OTHER_KEY = (
    "Warning: the latest sign-in was made with another secret key than the one in this backup, so "
    "restoring it would sign people out. Use the site's ANTSITE_DATA_DIR or ANTSITE_SECRET_KEY."
)


class Command(BaseCommand):
    help = "Writes all of the site's data and its secret key to a new file, even while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard output")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            if file != "-":
                self.stdout.write(f"Backed up {_write_new(Path(file))} rows to {file}.")
            elif sys.stdout.isatty():
                raise SetupError("A backup is not text. Name a file, or redirect the output.")
            else:
                write_backup(sys.stdout.buffer)
            if not key_fits_latest_session():
                self.stderr.write(_OTHER_KEY)
        except (DatabaseError, OSError) as error:
            raise SetupError(f"Cannot back up to {file}: {first_line(error)}") from None


def _write_new(path: Path) -> int:
    """Only its owner can read it, and it gets its name only once it is whole."""
    if path.exists():
        raise SetupError(f"{path} exists already. Choose another name.")
    with NamedTemporaryFile(
        dir=path.parent, prefix=f"{path.name[:100]}.", suffix=".partial", delete=False
    ) as partial:
        try:
            count = write_backup(partial)
            os.fsync(partial.fileno())
            partial.close()
            Path(partial.name).rename(path)
        finally:
            partial.close()
            Path(partial.name).unlink(missing_ok=True)
    return count
