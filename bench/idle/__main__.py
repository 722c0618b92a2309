"""What idle, signed-in sockets and event streams cost a real server."""

import argparse
import asyncio
import json
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing import Manager
from threading import Barrier

import psycopg

from bench import measuring
from bench.idle.clients import KINDS, Check, Person
from bench.measuring import cpu_seconds, processes_of, resident_bytes, verdict
from bench.throwaway import Site, throwaway_site

MOST_KB = 100
MIXES = {"A third of each": list(KINDS), **{name: [name] for name in KINDS}}
_WARM_UP, _AT_ONCE = 30, 10
_BASELINE_SECONDS, _PATIENCE_SECONDS = 10, 600


def database_connections(site: Site) -> int:
    if url := site.env["DATABASE_URL"]:
        with psycopg.connect(url) as own:
            others = "datname = current_database() AND pid <> pg_backend_pid() AND client_port > 0"
            return len(own.execute(f"SELECT FROM pg_stat_activity WHERE {others}").fetchall())
    files = (file.path for process in processes_of(site) for file in process.open_files())
    return sum(path.endswith(".sqlite3-wal") for path in files)


async def cpu_share(site: Site, seconds: int) -> float:
    began, used = time.monotonic(), cpu_seconds(site)
    await asyncio.sleep(seconds)
    return (cpu_seconds(site) - used) / (time.monotonic() - began)


async def hold(site: Site, mix: str, count: int, seconds: int, together: Barrier) -> list[str]:
    script = f"from bench.idle.people import print_people; print_people({_WARM_UP + count})"
    made = json.loads(site.run("shell", "-v0", "-c", script))
    people, checks = list(enumerate(made["people"])), list[Check]()
    async with AsyncExitStack() as stack, asyncio.timeout(_PATIENCE_SECONDS + seconds):

        async def connect(batch: list[tuple[int, list[str]]]) -> None:
            for number, person in batch:
                kind = KINDS[MIXES[mix][number % len(MIXES[mix])]]
                checks.append(await stack.enter_async_context(kind(site.port, Person(*person))))

        await connect(people[:_WARM_UP])
        await asyncio.to_thread(together.wait)
        cpu_before, memory_before = await cpu_share(site, _BASELINE_SECONDS), resident_bytes(site)
        await asyncio.gather(*(connect(people[_WARM_UP + n :: _AT_ONCE]) for n in range(_AT_ONCE)))
        await asyncio.to_thread(together.wait)
        await asyncio.sleep(2)
        cpu, memory = await cpu_share(site, seconds), resident_bytes(site)
        connections = database_connections(site)
        answers = (asyncio.wait_for(check(), 40) for check in checks[_WARM_UP:])
        served = (await asyncio.gather(*answers, return_exceptions=True)).count(None)
    kb_each, pool = (memory - memory_before) / count / 1000, made["pool"]
    return [
        mix,
        f"{served:,} of {count:,}",
        f"{kb_each:.0f} KB",
        verdict(f"under {MOST_KB}", kb_each < MOST_KB and served == count),
        str(connections),
        verdict(f"none beyond the pool's {pool}", connections <= pool),
        f"{cpu_before:.1%}, {cpu:.1%}",
    ]


def measure(mix: str, count: int, seconds: int, together: Barrier) -> list[str]:
    try:
        with measuring.own_services(list(MIXES).index(mix)), throwaway_site(workers=1) as site:
            return asyncio.run(hold(site, mix, count, seconds, together))
    except BaseException:
        together.abort()
        raise


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.idle", description=__doc__)
    parser.add_argument("--count", type=int, default=5000, help="on each server")
    parser.add_argument("--seconds", type=int, default=60, help="the longest timer's period")
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    args = parser.parse_args()
    mixes = [mix for mix in MIXES if args.only in mix]
    if not mixes or min(args.count, args.seconds) < 1:
        parser.error("That leaves nothing to measure.")

    measuring.allow_open_files(args.count + 500)
    # A server and a process of clients for each row, so that all idle over the same minute.
    with Manager() as manager, ProcessPoolExecutor(len(mixes)) as processes:
        terms = args.count, args.seconds, manager.Barrier(len(mixes))
        runs = [processes.submit(measure, mix, *terms) for mix in mixes]
        rows = [run.result() for run in runs]
    headings = ["Idle", "Still served", "Memory each", "Target", "Database connections", "Target"]
    measuring.print_table([*headings, "CPU without, with"], rows)


if __name__ == "__main__":
    main()
