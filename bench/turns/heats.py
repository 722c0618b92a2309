"""One timed run on one server, checked against what it stored."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

import psutil
import psycopg
import redis

from bench.turns.load import Table

Load = Callable[[Sequence[Table]], Awaitable[list[float]]]


class Server(Protocol):
    name: str
    pid: int
    database_url: str

    async def seat(self) -> Sequence[Table]:
        """New matches, past their openings."""

    def stored_turns(self) -> int:
        """Of the matches last seated, since their openings."""

    def settle(self) -> None:
        """Leaves it nothing to do during the other's heat."""


class Heat(NamedTuple):
    rate: float  # turns a second
    waits: list[float]  # seconds, for each turn
    snapshots: int
    cpu_ms: dict[str, float]  # a turn, by program


async def run_heat(server: Server, load: Load) -> Heat:
    programs, tables = _programs(server), await asyncio.wait_for(server.seat(), 120)
    before = {name: _cpu_seconds(process) for name, process in programs.items()}
    began = time.perf_counter()
    waits = await load(tables)
    rate = len(waits) / (time.perf_counter() - began)
    await asyncio.sleep(0.2)  # for writes that follow their answers
    cpu_ms = {
        name: 1000 * (_cpu_seconds(process) - before[name]) / len(waits)
        for name, process in programs.items()
    }
    await asyncio.gather(*(table.close() for table in tables))
    server.settle()
    if (stored := server.stored_turns()) != len(waits):
        raise RuntimeError(f"{server.name} answered {len(waits)} turns and stored {stored}.")
    return Heat(rate, waits, sum(table.snapshots for table in tables), cpu_ms)


def require_durable_commits(server: Server) -> None:
    with psycopg.connect(server.database_url) as database:
        for setting in ("fsync", "synchronous_commit"):
            if database.execute("SELECT current_setting(%s)", [setting]).fetchone() != ("on",):
                raise RuntimeError(f"{setting} is not on for {server.name}.")


def _programs(server: Server) -> dict[str, psutil.Process]:
    with psycopg.connect(server.database_url) as database:
        postgres = psutil.Process(database.info.backend_pid).ppid()
    with redis.Redis.from_url(os.environ["ANTSITE_TEST_REDIS_URL"]) as client:
        cache = client.info("server")["process_id"]
    pids = {"Server": server.pid, "PostgreSQL": postgres, "Redis": cache, "Players": os.getpid()}
    return {name: psutil.Process(pid) for name, pid in pids.items()}


def _cpu_seconds(process: psutil.Process) -> float:
    """With its children's, living or dead, unless it is the benchmark, whose children are all."""
    if process.pid == os.getpid():
        return time.process_time()
    total = 0.0
    for member in (*process.children(), process):
        try:
            total += sum(member.cpu_times()[:4])
        except psutil.NoSuchProcess:  # its parent has its time by now
            continue
    return total
