"""What the benchmarks of scale share: services, a server's memory and CPU, and their tables."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import psutil
import psycopg

from bench.throwaway import Site

_POSTGRES, _REDIS = "ANTSITE_TEST_DATABASE_URL", "ANTSITE_TEST_REDIS_URL"
_WANTED = ("user", "nice", "system", "irq", "softirq", "steal")


def has_services() -> bool:
    return _POSTGRES in os.environ


def need_services() -> tuple[str, str]:
    """Their URLs. Without them, it runs this command again beside throwaway ones, and exits."""
    if not has_services():
        wrapper = Path(__file__).resolve().parents[1] / "scripts" / "with_services.py"
        sys.exit(subprocess.call([sys.executable, wrapper, sys.executable, *sys.orig_argv[1:]]))
    return os.environ[_POSTGRES], os.environ[_REDIS]


@contextmanager
def own_services(redis_number: int = 0) -> Iterator[None]:
    """If there are services, sites started inside get a new database and this Redis number."""
    if not has_services():
        yield
        return
    (postgres, redis), name = need_services(), f"bench_{uuid4().hex}"
    own = {_POSTGRES: f"{postgres.rpartition('/')[0]}/{name}", _REDIS: f"{redis}/{redis_number}"}
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    os.environ.update(own)
    try:
        yield
    finally:
        os.environ.update({_POSTGRES: postgres, _REDIS: redis})


def withheld_since(before: Any) -> float:
    """Of the CPU that a virtual machine wanted since that `cpu_times()`, the share denied it."""
    now = psutil.cpu_times()
    spent = {name: getattr(now, name) - getattr(before, name) for name in _WANTED}
    return float(spent["steal"] / sum(spent.values()))


def allow_open_files(count: int) -> None:
    """Servers that are started afterwards inherit it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < count:
        sys.exit(f"This needs {count} open files, and `ulimit -Hn` allows {hard}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def processes_of(site: Site) -> list[psutil.Process]:
    """The server first, and then all that it has started."""
    server = psutil.Process(site.pid)
    return [server, *server.children(recursive=True)]


def resident_bytes(site: Site) -> int:
    """Pages that its processes share are counted for each."""
    total = 0
    for process in processes_of(site):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def cpu_seconds(site: Site) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes_of(site))


def percentile(values: Iterable[float], share: float) -> float:
    """A value that occurred, or infinity if none did."""
    ordered = sorted(values) or [float("inf")]
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
