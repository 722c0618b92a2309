"""What bystanders wait for on a quiet site, and then beside every bad neighbour at once."""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from bench import measuring
from bench.calls import Api
from bench.measuring import percentile, verdict
from bench.neighbours import bystanders, nuisances
from bench.neighbours.bystanders import Bystanders, idle_turn
from bench.neighbours.nuisances import Stage, misbehave
from bench.tables.figures import Figures
from bench.tables.hall import SEATS, fill_hall
from bench.throwaway import Site, throwaway_site

MOST_TIMES = 3
_WARMING_SECONDS = 5
_WORLD = "from bench.neighbours import world; world."


async def set_stage(site: Site, tokens: dict[str, str], entrants: int) -> Stage:
    director, pair = tokens["director"], [tokens["loser"], tokens["director"]]
    async with Api(site.port) as api:
        events = [
            (await api.call(director, "tournaments", {"name": "A", "game": "antsy", **terms}))["id"]
            for terms in ({}, {"format": "round_robin", "double": True, "all_at_once": True})
        ]
        made = json.loads(site.run("shell", "-v0", "-c", f"{_WORLD}build(*{events}, {entrants})"))
        rated = await api.seat(pair, game="antsy", rated=True)
        for token in pair * 2:
            if (match := await api.call(token, f"matches/{rated}"))["legal_steps"]:
                await api.call(token, f"matches/{rated}/turns", idle_turn(match))
        await api.call(pair[0], f"matches/{rated}/resign", {})
        hard = [
            await api.seat([tokens["hog"]], game="antsy", bots=["hard"])
            for _ in range(nuisances.HARD_BOTS)
        ]
    large, round_robin = events
    return Stage(site.port, tokens, made["bots"], made["session"], large, round_robin, rated, hard)


async def measure(site: Site, args: argparse.Namespace) -> bool:
    others = [f"bench{number}" for number in range(bystanders.PLAYERS + SEATS * args.tables)]
    tokens = site.run("create_player", *others, *nuisances.ACCOUNTS).split()[1::2]
    own = dict(zip(nuisances.ACCOUNTS, tokens[len(others) :], strict=True))
    stage = await set_stage(site, own, args.entrants)

    quiet_from = time.time() + _WARMING_SECONDS
    busy_from = quiet_from + args.seconds
    ends_at = busy_from + args.seconds
    people, racers = Bystanders(site.port, ends_at), tokens[bystanders.PLAYERS : len(others)]
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        misbehaving = apart.submit(misbehave, stage, args.only, busy_from, ends_at)
        evening, _ = await asyncio.gather(
            fill_hall(site.port, racers, 2 * args.seconds - 2),
            people.play(tokens[: bystanders.PLAYERS]),
        )
        done: Counter[str] = misbehaving.result()

    rows, is_met = [], []
    for name in (bystanders.TURN, *bystanders.BOTS.values(), bystanders.WEBHOOK):
        quiet = people.waits_ms(name, quiet_from, busy_from)
        busy = people.waits_ms(name, busy_from, ends_at)
        for title, share in [("median", 0.5), ("p90", 0.9)]:
            before, during = percentile(quiet, share), percentile(busy, share)
            is_met.append(during / before <= MOST_TIMES)
            times = [f"{before:.0f} ms of {len(quiet)}", f"{during:.0f} ms of {len(busy)}"]
            target = verdict(f"within {MOST_TIMES}", is_met[-1])
            rows.append([f"{name}: {title}", *times, f"{during / before:.1f}", target])
        # A bystander who is waiting asks for nothing more, so one long stall hardly moves a p90.
        slowest = [f"{percentile(waits, 1):.0f} ms" for waits in (quiet, busy)]
        rows.append([f"{name}: slowest", *slowest, "", ""])
    measuring.print_table(["A bystander waits for", "Quiet", "Busy", "Times", "Target"], rows)
    print()
    races = Figures.of(evening._replace(full_from=busy_from)).rows()
    measuring.print_table(
        [f"Their {args.tables} tables, when busy", "Figure", "Target"],
        [[name, figure, verdict(target, met)] for name, figure, target, met in races],
    )
    print("\nThe neighbours:", ", ".join(f"{count:,} {name}" for name, count in done.items()))
    if "annulment" in args.only:
        print("The annulment:", site.run("shell", "-v0", "-c", f"{_WORLD}report_ratings()"), end="")
    print(*map(repr, evening.failures), sep="\n", file=sys.stderr)
    return all(is_met) and all(met for *_, met in races)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.neighbours", description=__doc__)
    parser.add_argument("--seconds", type=int, default=25, help="quiet, and then as long busy")
    parser.add_argument("--tables", type=int, default=10, help="of bystanders who race")
    parser.add_argument("--entrants", type=int, default=1000, help="of the event that is read")
    parser.add_argument("--only", nargs="+", choices=nuisances.NAMES, default=nuisances.NAMES)
    args = parser.parse_args()
    if args.seconds < 5 or args.tables < 1 or args.entrants < 40:
        parser.error("It needs at least 5 seconds, 1 table and 40 entrants.")
    measuring.allow_open_files(4 * nuisances.SOCKETS)
    with throwaway_site(1, rate_limits=True, ANTSITE_OUTBOUND_ALLOW="127.0.0.1") as site:
        is_met = asyncio.run(measure(site, args))
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
