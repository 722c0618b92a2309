"""A real `antsite serve` process, with its own data, and clients that reach it over loopback."""

import atexit
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg
import redis
from websockets.sync.client import connect

from tests.support.client import Calls
from tests.support.openapi import check_frame

ROOT = Path(__file__).resolve().parents[2]
POSTGRES_URL = os.environ.get("ANTSITE_TEST_DATABASE_URL")
REDIS_URL = os.environ.get("ANTSITE_TEST_REDIS_URL")
HAS_SERVICES = bool(POSTGRES_URL and REDIS_URL)
PATIENCE = 60  # seconds before a wait counts as a hang; no test measures speed

_free_redis_databases = list(range(1, 16))
_player_numbers = itertools.count(1)


def wait_for(condition):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.05)
    return result


class Site:
    def __init__(self, folder, env=(), command=(sys.executable, str(ROOT / "manage.py"))):
        self.folder, self.command = folder, command
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "antsite.settings",
            "ANTSITE_DATA_DIR": str(folder / "data"),
            "ANTSITE_RATE_LIMITS": "off",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **dict(env),
        }
        self.port, self.process, self._unused = 0, None, []
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def run(self, *args, **env):
        return subprocess.run(
            [*self.command, *args],
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, *args):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *args],
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"running at http://127.0.0.1:(\d+)", self.output)

        self.port = int(wait_for(announced)[1])
        assert self.http.get(f"{self.url}/healthz").status_code == 200

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def players(self, count):
        if len(self._unused) < count:  # many at a time, since each command takes a second to start
            names = (f"ant{next(_player_numbers)}" for _ in range(count + 50))
            result = self.run("create_player", *names)
            assert result.returncode == 0, result.stderr
            self._unused = [RemotePlayer(self, *row.split()) for row in result.stdout.splitlines()]
        return [self._unused.pop(0) for _ in range(count)]

    def socket(self, match, **headers):
        return self.connect(f"/ws/matches/{match['id']}", **headers)

    def connect(self, path, **headers):
        url = f"ws://127.0.0.1:{self.port}{path}"
        return connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE)


class RemotePlayer(Calls):
    def __init__(self, site, name=None, token=None):
        self.site, self.name, self.token = site, name, token

    def send(self, method, path, body, headers):
        headers = {"Content-Type": "application/json", **headers}
        return self.site.http.request(method, self.site.url + path, content=body, headers=headers)

    def socket(self, match):
        return self.site.socket(match, Authorization=f"Bearer {self.token}")


def next_frame(socket):
    frame = json.loads(socket.recv(timeout=PATIENCE))
    check_frame(socket.request.path, "server", frame)
    return frame


@contextmanager
def own_services(template="template1"):
    """A database and a Redis number that nothing else uses, in the run that has them."""
    if not HAS_SERVICES:
        yield {}
        return
    name, number = f"site_{uuid.uuid4().hex}", _free_redis_databases.pop()
    redis_url = f"{REDIS_URL}/{number}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield {"DATABASE_URL": f"{POSTGRES_URL.rpartition('/')[0]}/{name}", "REDIS_URL": redis_url}
    finally:
        with psycopg.connect(POSTGRES_URL, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        with redis.Redis.from_url(redis_url) as client:
            client.flushdb()
        _free_redis_databases.append(number)


@cache
def _migrated():
    """A folder and a PostgreSQL database to copy, which is quicker than setting one up."""
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    folder = Path(cleanup.enter_context(TemporaryDirectory()))
    services = cleanup.enter_context(own_services())
    assert Site(folder, services).run("create_player", "first").returncode == 0
    return folder / "data", services.get("DATABASE_URL", "").rpartition("/")[2]


@contextmanager
def running_site(folder, *args, env=(), **options):
    """With its own `command`, it starts from nothing, as a new installation does."""
    data, template = (None, "template1") if options else _migrated()
    if data:
        shutil.copytree(data, folder / "data")
    with own_services(template) as services:
        site = Site(folder, {**services, **dict(env)}, **options)
        try:
            site.start(*args)
            yield site
            assert "Traceback" not in site.output, site.output
        finally:
            site.kill()
            site.http.close()
