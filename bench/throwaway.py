"""A throwaway `antsite serve` on loopback, for a benchmark to aim at."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]


@dataclass
class Site:
    port: int
    env: dict[str, str]
    pid: int

    def run(self, *args: str) -> str:
        return subprocess.check_output([*_MANAGE, *args], env=self.env, text=True)


@contextmanager
def throwaway_site(workers: int, *, rate_limits: bool = False, **more_env: str) -> Iterator[Site]:
    """On SQLite, or on the throwaway services of `scripts/with_services.py` when run under it."""
    with tempfile.TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if "ANTSITE" not in name} | {
            "ANTSITE_DATA_DIR": folder,
            "ANTSITE_RATE_LIMITS": "on" if rate_limits else "off",
            "DATABASE_URL": os.environ.get("ANTSITE_TEST_DATABASE_URL", ""),
            "REDIS_URL": os.environ.get("ANTSITE_TEST_REDIS_URL", ""),
            **more_env,
        }
        command = [*_MANAGE, "serve", "--port", "0", "--workers", str(workers)]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                address = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
                if address is None:
                    sys.exit("The site did not start.")
                yield Site(int(address[1]), env, server.pid)
            finally:
                server.terminate()
