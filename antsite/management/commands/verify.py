"""Lists the command in `antsite help`. `antsite.cli` runs it without loading Django's settings."""

import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from antsite import verify


class Command(BaseCommand):
    help = verify.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        verify.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := verify.verify_file(options["file"], options["seed_hash"]):
            sys.exit(status)
