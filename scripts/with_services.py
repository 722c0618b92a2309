"""Runs a command beside a throwaway PostgreSQL and Redis, on free loopback ports.

The command finds them in ANTSITE_TEST_DATABASE_URL and ANTSITE_TEST_REDIS_URL.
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
from typing import Any

import psycopg
import redis


def find_postgres() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return Path(initdb).resolve().parent if initdb else None


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def running(command: list[Any], ping: Callable[[], object], **options: Any) -> Iterator[None]:
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            for _ in range(300):
                try:
                    ping()
                    break
                except (psycopg.OperationalError, redis.ConnectionError):
                    time.sleep(0.1)
            else:
                log.seek(0)
                sys.exit(f"{command[0]} did not start:\n{log.read()}")
            yield
        finally:
            server.send_signal(signal.SIGINT)  # for PostgreSQL: do not wait for clients
            server.wait()


@contextmanager
def postgres_server(programs: Path) -> Iterator[str]:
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
        with running(command, lambda: psycopg.connect(url).close(), **options):
            yield url


@contextmanager
def redis_server() -> Iterator[str]:
    port = free_port()
    url = f"redis://127.0.0.1:{port}"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(command, lambda: redis.Redis.from_url(url).ping(), cwd=folder),
    ):
        yield url


def main() -> int:
    programs = find_postgres()
    if not (programs and shutil.which("redis-server")):
        print("SKIPPED the run on PostgreSQL and Redis: initdb or redis-server is not installed.")
        return 1 if os.environ.get("ANTSITE_TEST_NO_SKIPS") else 0
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with postgres_server(programs) as database_url, redis_server() as redis_url:
        urls = {"ANTSITE_TEST_DATABASE_URL": database_url, "ANTSITE_TEST_REDIS_URL": redis_url}
        return subprocess.call(sys.argv[1:], env=os.environ | urls)


if __name__ == "__main__":
    sys.exit(main())
