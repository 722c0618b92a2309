"""The default `antsite serve`: how soon it is ready, its memory, and a club evening on SQLite."""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import httpx

from bench import measuring
from bench.embedded.club import Club
from bench.measuring import percentile, processes_of, resident_bytes, verdict
from bench.tables.figures import Figures
from bench.tables.hall import Evening
from bench.throwaway import Site, throwaway_site

MOST_MB, MOST_SECONDS = 250, 5
_THINKERS = 2  # the hard bot's, and the reviews'


def seconds_to_first_page() -> float:
    """From nothing: the data folder is empty."""
    with httpx.Client(trust_env=False, timeout=60) as http:
        began = time.monotonic()
        with throwaway_site(workers=1) as site:
            http.get(f"http://127.0.0.1:{site.port}/").raise_for_status()
            return time.monotonic() - began


@contextmanager
def logging_site(log: IO[str]) -> Iterator[Site]:
    terminal = os.dup(2)
    os.dup2(log.fileno(), 2)  # which the server inherits
    try:
        with throwaway_site(workers=1) as site:
            os.dup2(terminal, 2)
            yield site
    finally:
        os.dup2(terminal, 2)


async def watched_evening(site: Site, club: Club, tokens: list[str]) -> tuple[Evening, int, int]:
    """With the most bytes and the most processes seen."""
    meeting, most_bytes, most_processes = asyncio.create_task(club.meet(tokens)), 0, 0
    while not meeting.done():
        most_bytes = max(most_bytes, resident_bytes(site))
        most_processes = max(most_processes, len(processes_of(site)))
        await asyncio.sleep(0.5)
    return meeting.result(), most_bytes, most_processes


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.embedded", description=__doc__)
    parser.add_argument("--players", type=int, default=50, help="an even number, from 16")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--starts", type=int, default=5)
    args = parser.parse_args()
    if args.players < 16 or args.players % 2 or args.starts < 1:
        parser.error("It needs an even number of players, from 16, and at least one start.")
    if measuring.has_services():
        parser.error("It measures the default, so run it without PostgreSQL and Redis.")

    # Installing compiles the modules. In a checkout, a first start does that.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds_to_first_page()
    starts = [seconds_to_first_page() for _ in range(args.starts)]
    with tempfile.TemporaryFile("w+") as log:
        with logging_site(log) as site:
            names = [f"bench{number}" for number in range(args.players)]
            tokens = site.run("create_player", *names).split()[1::2]
            at_rest, club = resident_bytes(site) / 1e6, Club(site.port, args.seconds)
            evening, most_bytes, processes = asyncio.run(watched_evening(site, club, tokens))
        log.seek(0)
        logged = log.read()
    print(logged, *map(repr, club.failures + evening.failures), sep="\n", file=sys.stderr)

    most_mb, locked, races = (
        most_bytes / 1e6,
        logged.count("database is locked"),
        Figures.of(evening),
    )
    failed = len(club.failures) + races.broken + races.lost + logged.count(" ERROR ")
    work = {"Antsy turns": len(club.turns_ms), **club.done}
    work["rounds"] = sum(match.rounds for match in evening.played)
    rows = [
        [
            "First page from an empty folder: median, slowest",
            f"{statistics.median(starts):.1f}, {max(starts):.1f} s",
            verdict(f"within {MOST_SECONDS}", max(starts) <= MOST_SECONDS),
        ],
        ["Memory at rest", f"{at_rest:.0f} MB", verdict(f"under {MOST_MB}", at_rest < MOST_MB)],
        [
            "Most memory in play",
            f"{most_mb:.0f} MB in {processes} processes",
            verdict(f"under {MOST_MB}, both thinking", most_mb < MOST_MB and processes > _THINKERS),
        ],
        ['"database is locked"', str(locked), verdict("0", not locked)],
        ["Failed tables, lost frames and logged errors", str(failed), verdict("0", not failed)],
        ["Work done", ", ".join(f"{count:,} {name}" for name, count in work.items()), ""],
        ["An Antsy turn: median, p99", _median_and_p99(club.turns_ms), ""],
        ["Winning grab to verdict: median, p99", _median_and_p99(races.verdicts_ms), ""],
    ]
    measuring.print_table([f"The default, with {args.players} players", "Figure", "Target"], rows)


def _median_and_p99(times_ms: list[float]) -> str:
    return f"{percentile(times_ms, 0.5):.0f}, {percentile(times_ms, 0.99):.0f} ms"


if __name__ == "__main__":
    main()
