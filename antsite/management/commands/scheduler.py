from typing import Any

from django.core.management import BaseCommand

from antsite.hosting import roles
from antsite.hosting.background import schedule_in_thread
from antsite.hosting.startup import check_redis


class Command(BaseCommand):
    help = "Queues the sweep, pruning and backups for workers to run. Duplicates do no harm."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        roles.require_redis("A scheduler of its own")
        roles.exit_on_signals()
        check_redis()
        with schedule_in_thread(beside_web=False):
            roles.run_until_stopped("Antsite's scheduler is running")
