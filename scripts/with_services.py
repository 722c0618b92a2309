"""Runs a command beside a throwaway PostgreSQL and Redis, on free loopback ports.

The command finds them in ANTSITE_TEST_DATABASE_URL and ANTSITE_TEST_REDIS_URL. Put `--no-fsync`
before it to speed up tests; benchmarks must wait for the disk.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import psycopg
import redis


def find_postgres() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return Path(initdb).resolve().parent if initdb else None


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


class Server:
    """One of our own, which can be stopped or frozen, and started again at the same address."""

    def __init__(
        self, url: str, command: list[Any], ping: Callable[[], object], **options: Any
    ) -> None:
        self.url, self._command, self._ping, self._options = url, command, ping, options

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        with tempfile.TemporaryFile("w+") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)
            for _ in range(300):
                try:
                    self._ping()
                    return
                except (psycopg.OperationalError, redis.ConnectionError):
                    time.sleep(0.1)
            self.stop()
            log.seek(0)
            sys.exit(f"{self._command[0]} did not start:\n{log.read()}")

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """To PostgreSQL, SIGINT means not waiting for clients, and SIGQUIT is like a crash."""
        self.process.send_signal(how)
        self.process.send_signal(signal.SIGCONT)
        self.process.wait()


@contextmanager
def postgres_server(programs: Path, *settings: str) -> Iterator[Server]:
    port, password = free_port(), secrets.token_hex(16)
    url = f"postgres://antsite:{password}@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(password)
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        init = "-D data -U antsite --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [programs / "initdb", *init.split()], check=True, stdout=subprocess.DEVNULL, **options
        )
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        command += [f"--{setting}" for setting in settings]
        with Server(url, command, lambda: psycopg.connect(url).close(), **options) as server:
            yield server


@contextmanager
def redis_server() -> Iterator[Server]:
    port = free_port()
    url = f"redis://127.0.0.1:{port}"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    command += ["--databases", "256"]  # pytest's workers take sixteen each
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(url, command, lambda: redis.Redis.from_url(url).ping(), cwd=folder) as server,
    ):
        yield server


def main() -> int:
    programs = find_postgres()
    if not (programs and shutil.which("redis-server")):
        print("SKIPPED the run on PostgreSQL and Redis: initdb or redis-server is not installed.")
        return 1 if os.environ.get("ANTSITE_TEST_NO_SKIPS") else 0
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    command, settings = sys.argv[1:], ["max_connections=500"]
    if command[:1] == ["--no-fsync"]:
        command, settings = command[1:], [*settings, "fsync=off"]
    with postgres_server(programs, *settings) as database, redis_server() as broker:
        urls = {"ANTSITE_TEST_DATABASE_URL": database.url, "ANTSITE_TEST_REDIS_URL": broker.url}
        return subprocess.call(command, env=os.environ | urls)


if __name__ == "__main__":
    sys.exit(main())
