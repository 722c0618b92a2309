from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from antsite.hosting.startup import prepare_database
from games.actions.players.trust import grant_trust
from games.errors import NotFound
from games.queries.players import player_named


class Command(BaseCommand):
    help = "Lets these players' text reach strangers at once. If one is unknown, nothing changes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")

    def handle(self, *, names: list[str], **options: Any) -> None:
        prepare_database()
        try:
            players = [player_named(name) for name in names]
        except NotFound as error:
            raise CommandError(f"{error.detail} Nothing was changed.") from None
        for player in players:
            grant_trust(player, timezone.now())
            self.stdout.write(f"{player.username} is trusted.")
