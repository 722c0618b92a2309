"""Live Speedy Ants tables of four on a real server: frames lost, skew, fairness and waits."""

import argparse
import gc
import os
import sys
import time

import psutil
import uvloop

from bench.measuring import (
    allow_open_files,
    cpu_seconds,
    own_services,
    percentile,
    print_table,
    verdict,
    withheld_since,
)
from bench.tables.figures import Figures
from bench.tables.hall import ARRIVALS_A_SECOND, SEATS, fill_hall
from bench.throwaway import throwaway_site


def holds(
    tables: int, seconds: int, workers: int, arrivals: float, cores: list[int] | None
) -> tuple[bool, bool]:
    """Whether a new server runs them all, whole and fair, and whether its verdicts are prompt."""
    with own_services(), throwaway_site(workers) as site:
        if cores:
            _move_to(cores, site.pid)
        names = [f"bench{number}" for number in range(SEATS * tables)]
        tokens = site.run("create_player", *names).split()[1::2]
        gc.disable()  # a collection here would make players late
        machine_before = psutil.cpu_times()
        before = time.monotonic(), cpu_seconds(site), time.process_time()
        evening = uvloop.run(fill_hall(site.port, tokens, seconds, arrivals))
        after = time.monotonic(), cpu_seconds(site), time.process_time()
        gc.enable()
    for failure in set(map(repr, evening.failures)):
        print(f"A table was broken off by {failure}", file=sys.stderr)
    figures = Figures.of(evening)
    elapsed, server, own = (end - start for start, end in zip(before, after, strict=True))
    rounds = max(figures.frames // (4 * SEATS), 1)
    rows = [[what, figure, verdict(aim, met)] for what, figure, aim, met in figures.rows()]
    rows += [
        ["Tables racing: median, most", _median_and_most(figures.racing), ""],
        ["Tables queued: median, most", _median_and_most(figures.queued), ""],
        ["Server's CPU", f"{server / elapsed:.0%}, {1000 * server / rounds:.1f} ms a round", ""],
        ["Players' CPU", f"{own / elapsed:.0%}", ""],
        ["CPU withheld by this machine's host", f"{withheld_since(machine_before):.0%}", ""],
    ]
    print_table([f"{tables} tables of four", "Figure", "Target"], rows)
    *fairness, is_prompt = (is_met for *_, is_met in figures.rows())
    return all(fairness) and not percentile(figures.queued, 0.5), is_prompt


def _move_to(cores: list[int], pid: int) -> None:
    server = psutil.Process(pid)
    for process in (server, *server.children(recursive=True)):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, cores)


def _median_and_most(counts: list[int]) -> str:
    return f"{percentile(counts, 0.5)}, {max(counts, default=0)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tables", description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=120, help="once every table has come")
    parser.add_argument("--arrivals", type=float, default=ARRIVALS_A_SECOND, help="tables a second")
    parser.add_argument("--workers", type=int, default=1, help="web processes; 2+ need Redis")
    parser.add_argument("--cores", type=int, nargs="+", help="the only ones that the server uses")
    parser.add_argument("--step", type=int, help="add this many tables until some wait")
    parser.add_argument("--most", type=int, default=600, help="where the steps stop")
    args = parser.parse_args()
    if args.tables < 2 or (args.step is not None and args.step < 1):
        parser.error("It needs at least two tables, and a step of at least one.")

    sizes = range(args.tables, max(args.most, args.tables) + 1, args.step or 1)
    allow_open_files(2 * SEATS * sizes[-1] + 200)
    held = prompt = "none"
    for tables in sizes:
        is_held, is_prompt = holds(tables, args.seconds, args.workers, args.arrivals, args.cores)
        if not args.step:
            return
        print()
        if not is_held:
            break
        held, prompt = str(tables), str(tables) if is_prompt else prompt
    print(f"Most tables held: {held}. With prompt verdicts too: {prompt}.")


if __name__ == "__main__":
    main()
