"""Breaks a throwaway site while people play on it, then checks that it kept its promises."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import django

from bench.drill.checks.finding import Finding
from bench.drill.cluster import CannotGoOnError, throwaway_cluster
from scripts.with_services import find_postgres


def drill(folder: Path, seed: int, *, short: bool) -> list[Finding]:
    with throwaway_cluster(folder) as cluster:
        os.environ.clear()
        os.environ.update(cluster.env)
        django.setup()
        from bench.drill.run import Drill  # its models need the settings of this cluster

        return Drill(cluster, seed, short=short).run()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.drill", description=__doc__)
    parser.add_argument("--short", action="store_true", help="each kind of fault once, as in CI")
    parser.add_argument("--seed", type=int, default=1, help="of the faults and the players")
    args = parser.parse_args()
    if not (find_postgres() and shutil.which("redis-server")):
        sys.exit("The drill needs PostgreSQL's initdb and redis-server to be installed.")
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit("The drill was stopped."))

    folder = Path(tempfile.mkdtemp(prefix="antsite-drill-"))
    print(f"Seed {args.seed}. Logs and mail are in {folder}, which is kept if the drill fails.")
    try:
        findings = drill(folder, args.seed, short=args.short)
    except CannotGoOnError as error:
        sys.exit(f"The drill could not go on. {error}")
    broken = sum(bool(finding.faults) for finding in findings)
    print("", *findings, "", f"{len(findings) - broken} promises kept, {broken} broken.", sep="\n")
    if not broken:
        shutil.rmtree(folder)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
