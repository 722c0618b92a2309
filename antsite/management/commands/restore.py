import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from antsite.environment import SetupError
from antsite.hosting.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Fills a new database from a backup. It never overwrites a site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--keep-key", action="store_true", help="not the backup's secret key")

    def handle(self, *, file: str, keep_key: bool, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup:
                count = restore_backup(backup, keep_key=keep_key)
        except OSError as error:
            raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {count} rows.")
