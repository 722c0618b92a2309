from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from accounts.models import User
from accounts.tokens import issue_token
from antsite.hosting.startup import prepare_database


class Command(BaseCommand):
    help = "Creates accounts and prints NAME TOKEN for each. If one name is refused, none is made."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument("--bot", action="store_true", help="a program plays these accounts")

    def handle(self, *, names: list[str], bot: bool, **options: Any) -> None:
        prepare_database()
        with transaction.atomic():
            lines = [self._create(name.strip(), bot) for name in names]
        self.stdout.write("\n".join(lines))

    def _create(self, name: str, bot: bool) -> str:
        try:
            user = User.objects.create_user(name, is_bot=bot)
        except ValidationError as error:
            raise CommandError(f"{name!a}: {error.messages[0]} No account was made.") from None
        return f"{user.username} {issue_token(user, 'create_player')}"
