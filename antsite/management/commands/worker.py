from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from antsite.environment import SetupError
from antsite.hosting import roles
from antsite.hosting.background import schedule_in_thread, workers_in_threads
from antsite.hosting.metrics.exporter import add_metrics_argument, exporting_metrics


class Command(BaseCommand):
    help = "Migrates, then runs Celery workers and a scheduler, apart from the web processes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queues", default=",".join(settings.QUEUES), help="%(default)s")
        parser.add_argument("--no-scheduler", action="store_true", help="if one runs elsewhere")
        add_metrics_argument(parser)

    def handle(self, *, queues: str, no_scheduler: bool, **options: Any) -> None:
        chosen = list(dict.fromkeys(queues.replace(",", " ").split()))
        if not chosen or not set(chosen) <= set(settings.QUEUES):
            raise SetupError(f"--queues should list some of {','.join(settings.QUEUES)}.")
        roles.require_redis("A worker of its own")
        roles.exit_on_signals()
        roles.prepare()
        with exporting_metrics(options["metrics"]), ExitStack() as running:
            running.enter_context(workers_in_threads(chosen))
            if not no_scheduler:
                running.enter_context(schedule_in_thread(beside_web=False))
            roles.run_until_stopped(f"Antsite's worker is running for {','.join(chosen)}")
