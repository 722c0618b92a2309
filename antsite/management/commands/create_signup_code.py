from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.models import SignupCode
from antsite.hosting.startup import prepare_database


class Command(BaseCommand):
    help = "Prints a sign-up link. Whoever uses it is trusted, and needs no other invitation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many people it admits")
        parser.add_argument("--days", type=int, default=30, help="how long it lasts")

    def handle(self, *args: Any, uses: int, days: int, **options: Any) -> None:
        if not (1 <= uses <= 100_000 and 1 <= days <= 3650):
            raise CommandError("--uses runs from 1 to 100000, and --days from 1 to 3650.")
        prepare_database()
        expires_at = timezone.now() + timedelta(days)
        code = SignupCode.objects.create(uses_left=uses, expires_at=expires_at)
        self.stdout.write(settings.SITE_URL + code.get_absolute_url())
