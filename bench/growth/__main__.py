"""The same pages on a small site and on one ten times its size, taking turns."""

import argparse
import statistics
from concurrent.futures import Executor
from contextlib import ExitStack

from tqdm import tqdm

from bench.growth.processes import probe, site_process
from bench.measuring import print_table, verdict

MOST_GROWTH = 1.5
_WARM_UP = 8  # past the fifth run of a statement, when PostgreSQL may change its plan
WHOLE_EVENT = "API: large event, whole"  # its answer grows tenfold, so it has no target
# Who asks, and for what. The sweep has no path.
CASES = {
    "Dashboard": ("regular", "/matches/"),
    "Match": ("regular", "/matches/{active}/"),
    "History of a match": ("regular", "/api/v1/matches/{finished}/turns"),
    "History of a player": ("veteran", "/players/regular/"),
    "Leaderboards": ("regular", "/leaderboards/"),
    "Lobby": ("regular", "/lobby/"),
    "Sweep": ("", ""),
    "Lobby, signed out": ("", "/lobby/"),
    "Leaderboards of bots": ("", "/leaderboards/?bots"),
    "Inbox": ("regular", "/inbox/"),
    "Tournaments": ("regular", "/tournaments/"),
    "Tournament": ("regular", "/tournaments/{tournament}/"),
    "Large event": ("regular", "/tournaments/{large}/"),
    "Large event: crosstable": ("regular", "/tournaments/{large}/?tab=crosstable"),
    "Large event: pairings": ("regular", "/tournaments/{large}/?tab=pairings"),
    WHOLE_EVENT: ("regular", "/api/v1/tournaments/{large}"),
    "API: standings": ("regular", "/api/v1/tournaments/{tournament}/standings"),
    "API: tournaments": ("regular", "/api/v1/tournaments?limit=20"),
    "API: player search": ("regular", "/api/v1/players?q=player77"),
    "API: profile": ("veteran", "/api/v1/players/regular"),
    "API: matches": ("regular", "/api/v1/matches?limit=20"),
    **{
        f"API: matches, `{wanted}`": ("regular", f"/api/v1/matches?limit=20&{wanted}")
        for wanted in (
            *("mine=1", "my_turn=1", "invited=1", "following=1", "joinable=1", "player=regular"),
            "status=open&game=speedy_ants",
        )
    },
    "Veteran's dashboard": ("veteran", "/matches/"),
    "Veteran's history": ("regular", "/players/veteran/"),
}


def measure(name: str, sites: list[Executor], repeats: int, *, explain: bool) -> list[str]:
    runs = [
        [site.submit(probe, "milliseconds", name).result() for site in sites]
        for _ in range(_WARM_UP + repeats)
    ]
    small, large = (statistics.median(times) for times in zip(*runs[_WARM_UP:], strict=True))
    plans = [site.submit(probe, "plans", name).result() for site in sites]
    if explain:
        print(f"\n# {name}\n", *(plan for _, plan in plans[1]), sep="\n\n")
    is_met = large / small <= MOST_GROWTH and len(plans[0]) == len(plans[1])
    return [
        name,
        f"{small:.1f}, {large:.1f}",
        f"{large / small:.2f}",
        ", ".join(str(len(each)) for each in plans),
        ", ".join(f"{sum(pages for pages, _ in each):,}" for each in plans),
        "" if name == WHOLE_EVENT else verdict(f"{MOST_GROWTH}, same queries", is_met),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.growth", description=__doc__)
    parser.add_argument("--matches", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=25)
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    parser.add_argument("--explain", action="store_true", help="print the larger site's plans")
    args = parser.parse_args()
    if min(args.matches) < 2000 or args.repeats < 1:
        parser.error("It needs at least 2000 matches and one repeat.")

    with ExitStack() as stack:
        sites = [stack.enter_context(site_process(matches)) for matches in args.matches]
        pairs = zip(sites, args.matches, strict=True)
        for filling in [site.submit(probe, "prepare", size, CASES) for site, size in pairs]:
            filling.result()
        names = tqdm([name for name in CASES if args.only in name], leave=False, disable=None)
        rows = [measure(name, sites, args.repeats, explain=args.explain) for name in names]
    sizes = "At {:,} and {:,} matches".format(*args.matches)
    print_table([sizes, "Median ms", "Ratio", "Queries", "Pages read", "Target"], rows)


if __name__ == "__main__":
    main()
