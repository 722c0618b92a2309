"""The processes of a throwaway site on loopback. It signals only those that it started."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import httpx
import psycopg

from scripts.with_services import Server, find_postgres, free_port, postgres_server, redis_server

PATIENCE_SECONDS = 120  # for anything to start or recover, on a machine that may be very busy
_MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class CannotGoOnError(Exception):
    """The site is in no state for the next step."""


def wait_until(condition: Callable[[], object], what: str) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > give_up:
            raise CannotGoOnError(f"Waited {PATIENCE_SECONDS} s for {what}.")
        time.sleep(0.2)


class Process:
    """In a process group of its own, so that its children die with it."""

    def __init__(self, log: Path, command: list[str], env: dict[str, str], port: str = "") -> None:
        self.log, self.port, self._command, self._env = log, port, command, env
        self._running: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    def launch(self) -> None:
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._running = subprocess.Popen(
                self._command, env=self._env, stdout=log, stderr=log, start_new_session=True
            )

    def is_ready(self) -> bool:
        said = self.log.read_bytes()[self._log_start :].decode(errors="replace")
        if self._running is None or self._running.poll() is not None:
            raise CannotGoOnError(f"{self.log.stem} has stopped:\n{said[-2000:]}")
        return self._answers(said)

    def freeze(self) -> None:
        assert self._running is not None
        os.killpg(self._running.pid, signal.SIGSTOP)

    def kill(self) -> None:
        if self._running and self._running.returncode is None:
            os.killpg(self._running.pid, signal.SIGKILL)
            self._running.wait()
        self._running = None

    def _answers(self, said: str) -> bool:
        return "is running" in said


class Web(Process):
    def _answers(self, said: str) -> bool:
        with suppress(httpx.TransportError):
            url = f"http://127.0.0.1:{self.port}/healthz"
            return "is running" in said and httpx.get(url, trust_env=False).is_success
        return False


class MailServer(Process):
    def _answers(self, said: str) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", int(self.port)), 1):
            return True
        return False


def start(*processes: Process) -> None:
    for process in processes:
        process.launch()
    for process in processes:
        wait_until(process.is_ready, f"{process.log.stem} to start")


def kill(*processes: Process) -> None:
    for process in processes:
        process.kill()


@dataclass
class Cluster:
    env: dict[str, str]
    postgres: Server
    redis: Server
    mail: Process
    maildir: Path
    webs: list[Process]
    workers: list[Process]  # each with a scheduler of its own

    @property
    def site(self) -> list[Process]:
        return [*self.webs, *self.workers]

    def ask(self, query: str) -> Any:
        """On a connection of its own, since none outlives the next fault."""
        with psycopg.connect(self.postgres.url) as connection:
            return (connection.execute(query).fetchone() or [None])[0]

    def has_swept_since(self, moment: datetime) -> bool:
        beat = self.ask("SELECT at FROM games_heartbeat")
        return beat is not None and beat > moment


@contextmanager
def throwaway_cluster(folder: Path) -> Iterator[Cluster]:
    """PostgreSQL and Redis are running. The rest are for the caller to start."""
    programs = find_postgres()
    assert programs is not None
    with ExitStack() as running:
        postgres = running.enter_context(postgres_server(programs))
        redis = running.enter_context(redis_server())
        smtp, maildir = free_port(), folder / "mail"
        env = {name: value for name, value in os.environ.items() if "ANTSITE" not in name} | {
            "DJANGO_SETTINGS_MODULE": "antsite.settings",
            "ANTSITE_DATA_DIR": str(folder / "data"),
            "ANTSITE_SECRET_KEY": secrets.token_hex(32),
            "ANTSITE_EMAIL_URL": f"smtp://127.0.0.1:{smtp}",
            "ANTSITE_MAIL_DELAY": "1",
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
        }
        aiosmtpd = [sys.executable, "-m", "aiosmtpd", "-n", "-l", f"127.0.0.1:{smtp}"]
        aiosmtpd += ["-c", "aiosmtpd.handlers.Mailbox", str(maildir)]
        mail = MailServer(folder / "mail.log", aiosmtpd, env, smtp)
        cluster = Cluster(env, postgres, redis, mail, maildir, [], [])
        for number in (1, 2):
            serve = [*_MANAGE, "serve", "--only", "web", "--port", port := free_port()]
            cluster.webs.append(Web(folder / f"web{number}.log", serve, env, port))
            work = [*_MANAGE, "worker"]
            cluster.workers.append(Process(folder / f"worker{number}.log", work, env))
        running.callback(kill, mail, *cluster.site)
        if {cluster.ask(f"SHOW {name}") for name in ("fsync", "synchronous_commit")} != {"on"}:
            raise CannotGoOnError("PostgreSQL is not set to make its commits durable.")
        yield cluster
