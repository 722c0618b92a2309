"""Lists the command in `antsite help`. `antsite.cli` runs it without loading Django's settings."""

import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.offline import command as arena


class Command(BaseCommand):
    help = arena.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        arena.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        names = "bots", "matches", "ruleset", "seed", "jobs"
        if status := arena.run(*(options[name] for name in names)):
            sys.exit(status)
