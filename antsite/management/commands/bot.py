"""Lists the command in `antsite help`. `antsite.cli` runs it without loading Django's settings."""

import sys
from argparse import Namespace
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.runner import command as bot


class Command(BaseCommand):
    help = bot.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        bot.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := bot.run(Namespace(**options)):
            sys.exit(status)
