"""A real `antsite serve` process, with its own data, and clients that reach it over loopback."""

import itertools
import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from filelock import FileLock
from websockets.sync.client import connect

from tests.support.client import Calls
from tests.support.openapi import check_frame
from tests.support.services import HAS_SERVICES, administer, database_url, own_services

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60  # seconds before a wait counts as a hang; no test measures speed

_TEMPLATE = "ANTSITE_TEST_TEMPLATE"
_SHELL = """
import contextlib, io, json, sys
from django.core.management import call_command
from django.db import connection
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(json.loads(line), dict(globals()))
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # a test may stop the database before the next
    print(json.dumps(printed.getvalue()), flush=True)
"""
_IN_THE_TEMPLATE = 12  # players
_player_numbers = itertools.count(_IN_THE_TEMPLATE)


def wait_for(condition, patience=PATIENCE):
    give_up = time.monotonic() + patience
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
        self.port, self.process, self._shell, self._unused = 0, None, None, []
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
            timeout=5 * PATIENCE,  # a restore runs every migration, beside the other workers
        )

    def shell(self, script):
        """What it prints. The process is kept for the next script, since it is slow to start."""
        self._shell = shell = self._shell or subprocess.Popen(
            [*self.command, "shell", "-v0", "-c", _SHELL],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps(script), file=shell.stdin, flush=True)
        is_ready = select.select([shell.stdout], [], [], PATIENCE)[0]
        if not (answer := is_ready and shell.stdout.readline()):
            self._end_shell()
        assert answer, "The script failed, or never ended. Its error is in the captured output."
        return json.loads(answer)

    def _end_shell(self):
        if self._shell:
            self._shell.kill()
            self._shell.communicate()
            self._shell = None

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

        self.port = int(wait_for(announced, 5 * PATIENCE)[1])  # it may run every migration
        assert self.http.get(f"{self.url}/healthz").status_code == 200

    def kill(self):
        self._end_shell()
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def players(self, count):
        if len(self._unused) < count:
            names = [f"ant{next(_player_numbers)}" for _ in range(count + 10)]
            self.add_players(self.shell(f"call_command('create_player', *{names})"))
        return [self._unused.pop(0) for _ in range(count)]

    def add_players(self, printed):
        self._unused += [RemotePlayer(self, *row.split()) for row in printed.splitlines()]

    def socket(self, match, **headers):
        return self.connect(f"/ws/matches/{match['id']}", **headers)

    def connect(self, path, **headers):
        url = f"ws://127.0.0.1:{self.port}{path}"
        # With a full queue it would stop answering the server's pings, and be closed.
        return connect(
            url, additional_headers=headers, proxy=None, open_timeout=PATIENCE, max_queue=None
        )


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
def sharing_a_template():
    """For a whole run. Its workers inherit the variable, and the first to need it migrates."""
    with TemporaryDirectory(prefix="antsite_") as folder:
        os.environ[_TEMPLATE] = folder
        yield
        if HAS_SERVICES:
            administer(f'DROP DATABASE IF EXISTS "{Path(folder).name}"')


def template():
    """A folder, and the PostgreSQL database of its name. To copy is quicker than to migrate."""
    folder, services = Path(os.environ[_TEMPLATE]), {}
    with FileLock(folder / "lock"):
        if not (folder / "players").exists():
            if HAS_SERVICES:
                administer(f"CREATE DATABASE {folder.name}")
                services = {"DATABASE_URL": database_url(folder.name)}
            names = (f"ant{number}" for number in range(_IN_THE_TEMPLATE))
            made = Site(folder, services).run("create_player", *names)
            assert made.returncode == 0, made.stderr
            (folder / "players").write_text(made.stdout)
    return folder


@contextmanager
def running_site(folder, *args, env=(), **options):
    """With its own `command`, it starts from nothing, as a new installation does."""
    source = None if options else template()
    with own_services(source.name if source else "template1") as services:
        site = Site(folder, {**services, **dict(env)}, **options)
        if source:
            shutil.copytree(source / "data", folder / "data")
            site.add_players((source / "players").read_text())
            site.env["DJANGO_SETTINGS_MODULE"] = "tests.support.site_settings"
        try:
            site.start(*args)
            yield site
            assert "Traceback" not in site.output, site.output
        finally:
            site.kill()
            site.http.close()


def only_line(result):
    """What a command that refused had to say."""
    assert result.returncode != 0
    (line,) = result.stderr.strip().splitlines()
    return line
