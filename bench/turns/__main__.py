"""Antsy turns a second through the API on PostgreSQL, beside boardgame.io's trivial ones."""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

import uvloop
from tqdm import tqdm

from bench.turns.antsite import antsite
from bench.turns.boardgame_io import boardgame_io
from bench.turns.heats import Heat, Server, require_durable_commits, run_heat
from bench.turns.load import flat_out, paced
from bench.turns.profile import Profile

_WITH_SERVICES = Path(__file__).resolve().parents[2] / "scripts" / "with_services.py"
_WARM_UPS = 2  # Node compiles as it goes

Heats = dict[str, list[Heat]]


async def measure(servers: list[Server], heats: int, paced_heats: int) -> tuple[Heats, Heats]:
    """The servers take turns, and also take turns to go first."""
    busy: Heats = {server.name: [] for server in servers}
    easy: Heats = {server.name: [] for server in servers}
    for number in tqdm(range(-_WARM_UPS, heats + paced_heats), leave=False, disable=None):
        for server in reversed(servers) if number % 2 else servers:
            if number < 0:
                await run_heat(server, flat_out)
            elif number < heats:
                busy[server.name].append(await run_heat(server, flat_out))
            else:
                rate = median(heat.rate for heat in busy[server.name]) / 4
                load = partial(paced, rate=rate, rng=Random(number))
                easy[server.name].append(await run_heat(server, load))
    return busy, easy


def column(busy: list[Heat], easy: list[Heat]) -> dict[str, str]:
    rates, every = [heat.rate for heat in busy], busy + easy
    cells = {"Turns a second": f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"}
    for program in busy[0].cpu_ms:
        cells[f"CPU a turn: {program}"] = f"{median(h.cpu_ms[program] for h in busy):.2f} ms"
    if waits := [1000 * wait for heat in easy for wait in heat.waits]:
        cells["At a quarter of the rate: median"] = f"{median(waits):.1f} ms"
        cells["At a quarter of the rate: p99"] = f"{quantiles(waits, n=100)[98]:.1f} ms"
    cells["Turns answered and stored"] = f"{sum(len(heat.waits) for heat in every):,}"
    cells["Snapshots received"] = f"{sum(heat.snapshots for heat in every):,}"
    return cells


def report(busy: Heats, easy: Heats) -> None:
    columns = [column(busy[name], easy[name]) for name in busy]
    print(f"| | {' | '.join(busy)} |\n{'|---' * (len(busy) + 1)}|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(cells[row] for cells in columns)} |")
    if len(busy) == 2:
        ratios = [ours.rate / theirs.rate for ours, theirs in zip(*busy.values(), strict=True)]
        print(f"\nRatio: {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.turns", description=__doc__)
    add = parser.add_argument
    add("--matches", type=int, default=32, choices=range(1, 201), metavar="N", help="at once")
    add("--heats", type=int, default=7, choices=range(1, 21), metavar="N", help="flat out")
    add("--paced", type=int, default=3, choices=range(21), metavar="N", help="at a quarter of it")
    add("--alone", action="store_true", help="without boardgame.io")
    add("--profile", action="store_true", help="then sample as many heats again with py-spy")
    add("--stacks", type=Path, help="keeps the profile's samples here, for a flame graph")
    args = parser.parse_args()
    if not (postgres_url := os.environ.get("ANTSITE_TEST_DATABASE_URL")):
        again = [sys.executable, "-m", "bench.turns", *sys.argv[1:]]
        env = os.environ | {"ANTSITE_TEST_NO_SKIPS": "1"}
        sys.exit(subprocess.call([sys.executable, _WITH_SERVICES, *again], env=env))

    with ExitStack() as stack:
        needed = _WARM_UPS + args.heats * (1 + args.profile) + args.paced
        servers: list[Server] = [ours := stack.enter_context(antsite(args.matches, needed))]
        if not args.alone:
            servers.append(stack.enter_context(boardgame_io(postgres_url, args.matches)))
        for server in servers:
            require_durable_commits(server)
        busy, easy = uvloop.run(measure(servers, args.heats, args.paced))
        report(busy, easy)
        if args.profile:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            profile = Profile(ours.pid, args.stacks or Path(folder, "stacks"))
            for _ in range(args.heats):
                uvloop.run(run_heat(ours, profile.load))
            print(f"\n{profile.table()}")


if __name__ == "__main__":
    main()
