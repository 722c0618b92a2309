from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.utils import timezone
from uvicorn.supervisors import Multiprocess

from antsite.environment import SetupError, check_proxies
from antsite.hosting import roles, web_workers
from antsite.hosting.address import listen, share_served_address
from antsite.hosting.background import schedule_in_thread, workers_in_threads
from antsite.hosting.metrics.exporter import add_metrics_argument, exporting_metrics
from games.actions.downtime import give_back_downtime
from games.actions.live.leases import lapse_all_leases

# Together they are the longest that a silent cut of a socket goes unnoticed.
PING_SECONDS, PONG_SECONDS = 4, 5


class Command(BaseCommand):
    help = "Migrates, then runs the whole site: web, sockets, Celery workers and schedule."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="web processes; 2+ need Redis")
        parser.add_argument("--only", choices=["web"], help="leave jobs to `antsite worker`")
        add_metrics_argument(parser)

    def handle(
        self, *, host: str, port: int, workers: int, only: str | None, **options: Any
    ) -> None:
        if workers < 1:
            raise SetupError("--workers should be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise SetupError("More than one worker needs Redis. Set REDIS_URL, or drop --workers.")
        if only:
            roles.require_redis("--only web")
        check_proxies()
        roles.exit_on_signals()

        listener = listen(host, port)
        urls = share_served_address(listener)
        roles.claim_data_directory()
        roles.prepare()
        if not settings.REDIS_URL:
            lapse_all_leases()
        give_back_downtime(timezone.now())
        connection.close()

        config = uvicorn.Config(
            "antsite.hosting.observed:application",
            workers=workers,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            ws_max_size=settings.MAX_FRAME_READ_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PONG_SECONDS,
            ws_per_message_deflate=False,  # frames are small, and a race cannot spare the time
            timeout_graceful_shutdown=5,
            callback_notify=web_workers.on_serving,
        )
        with listener, exporting_metrics(options["metrics"]), ExitStack() as running:
            if workers == 1:
                config.load()  # before the sweep says that the site is up
            if not only:
                running.enter_context(workers_in_threads(settings.QUEUES))
                running.enter_context(schedule_in_thread(beside_web=True))
            self._announce(urls)
            if workers == 1:
                uvicorn.Server(config).run([listener])
            else:
                Multiprocess(config, sockets=[listener]).run()

    def _announce(self, urls: list[str]) -> None:
        addresses = dict.fromkeys(filter(None, [*urls, settings.PUBLIC_URL]))
        self.stdout.write(f"Antsite is running at {' and '.join(addresses)}")
        self.stdout.write(f"Local data is in {settings.DATA_DIR}. Stop with Ctrl-C.")
        if folder := settings.EMAIL_FILE_PATH:
            self.stdout.write(f"No mail server is set, so mail is kept in {folder}.")
        elif settings.HAS_NO_MAIL_SERVER:
            self.stdout.write("No mail server is set, so mail is printed here.")
        self.stdout.flush()
