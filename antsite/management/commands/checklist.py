from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand
from django.core.validators import validate_email

from antsite.environment import SetupError
from antsite.hosting.checklist import items, reaching
from antsite.hosting.checklist.missing import Missing
from antsite.hosting.startup import require_database


def _checks(mail_to: str | None = None) -> dict[str, Callable[[], str]]:
    return {
        "running": items.running,
        "address": reaching.address,
        "proxy": reaching.proxy,
        "limits": items.limits,
        "staff": items.staff,
        "contact": items.contact,
        "legal": items.legal,
        "mail": partial(items.mail, mail_to),
        "backups": items.backups,
    }


class Command(BaseCommand):
    help = (
        "Says what the site still needs for going public, and how to fix each. Run it with the "
        "site's own settings. It calls the public address, and sends one mail."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="by default the site's contact")
        parser.add_argument(
            "--skip",
            nargs="+",
            default=[],
            choices=list(_checks()),
            metavar="ITEM",
            help="any that you see to in another way: %(choices)s",
        )

    def handle(self, *, mail_to: str | None, skip: list[str], **options: Any) -> None:
        try:
            if mail_to is not None:
                validate_email(mail_to)
        except ValidationError:
            raise SetupError("--mail-to should be an email address.") from None
        require_database()
        failed = []
        for name, check in _checks(mail_to).items():
            try:
                line = f"skipped  {name}" if name in skip else f"ok       {name:8} {check()}"
            except Missing as missing:
                failed.append(name)
                line = f"MISSING  {name:8} {missing.what}\n{'Fix:':>17} {missing.fix}"
            self.stdout.write(line)
            self.stdout.flush()
        if failed:
            raise SetupError(f"Not ready for the public. Still missing: {', '.join(failed)}.")
        self.stdout.write("Nothing is missing.")
