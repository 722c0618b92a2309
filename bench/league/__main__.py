"""What a large league's turnover costs other players, and its pages against a small league's."""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from statistics import median

from bench import measuring
from bench.calls import Api
from bench.league.bystanders import RESULT, TURN, Bystanders, Span
from bench.league.season import League
from bench.measuring import percentile, verdict
from bench.throwaway import Site, throwaway_site

MOST_TIMES, MOST_PAGE_TIMES = 3, 1.5
LONGEST_MS = {TURN: 1000, RESULT: 3000}
PAGES = {
    "The league, on one's own division": "/{league}/",
    "Its first season's top division": "/{league}/?season=1&division=1",
    "A division's crosstable": "/tournaments/{event}/?tab=crosstable",
    "Leagues": "/leagues/",
    "Tournaments": "/tournaments/",
    "My matches": "/matches/",
    "API: the league, with every division": "/api/v1/{league}",
    "API: a division": "/api/v1/{league}/seasons/{season}/divisions/{division}",
    "API: a player's seasons": "/api/v1/{league}/players/{name}",
}
_QUIET_SECONDS, _WARMING, _READINGS = 12, 3, 21


async def run_seasons(league: League, count: int) -> None:
    """The last is left running."""
    await league.open_season(1)
    for number in range(1, count):
        await league.end_season(number)
        await league.open_season(number + 1)


async def compare_pages(leagues: list[League], season: int) -> bool:
    readers = [await league.world("print_reader()") for league in leagues]
    rows, is_met = [], []
    for name, path in PAGES.items():
        times: list[list[float]] = [[] for _ in leagues]
        for _ in range(_WARMING + _READINGS):  # in turn, so that both meet the same conditions
            for league, reader, own in zip(leagues, readers, times, strict=True):
                url = path.format(league=league.path, season=season, **reader)
                own.append(await _read(league.api, url, reader["session"]))
        small, large = (median(own[_WARMING:]) for own in times)
        is_met.append(large / small <= MOST_PAGE_TIMES)
        target = verdict(f"within {MOST_PAGE_TIMES}", is_met[-1])
        rows.append([name, f"{small:.1f} ms", f"{large:.1f} ms", f"{large / small:.2f}", target])
    sizes = [f"{league.players:,} players" for league in leagues]
    measuring.print_table(["Page", *sizes, "Times", "Target"], rows)
    return all(is_met)


async def _read(api: Api, url: str, session: str) -> float:
    began = time.perf_counter()
    cookies = {"sessionid": session}
    async with api.http.get(url, cookies=cookies, allow_redirects=False) as answer:
        await answer.read()
    if answer.status != 200:
        sys.exit(f"{url} answered {answer.status}.")
    return 1000 * (time.perf_counter() - began)


def compare_waits(people: Bystanders, quiet: Span, busy: list[Span]) -> bool:
    rows, is_met = [], []
    for name in (TURN, RESULT):
        before, during = people.waits_ms(name, [quiet]), people.waits_ms(name, busy)
        for title, share in [("median", 0.5), ("p90", 0.9), ("slowest", 1)]:
            calm, found = percentile(before, share), percentile(during, share)
            is_met.append(found <= (MOST_TIMES * calm if share < 1 else LONGEST_MS[name]))
            target = f"within {MOST_TIMES} times" if share < 1 else f"{LONGEST_MS[name]:,} ms"
            times = [f"{calm:,.0f} ms of {len(before)}", f"{found:,.0f} ms of {len(during):,}"]
            rows.append([f"{name}: {title}", *times, verdict(target, is_met[-1])])
    measuring.print_table(["A bystander waits for", "Quiet", "In turnover", "Target"], rows)
    return all(is_met)


async def measure(small_site: Site, large_site: Site, args: argparse.Namespace) -> bool:
    async with Api(small_site.port) as small_api, Api(large_site.port) as api:
        small = League(small_site, small_api, args.players // 10, args.running)
        large = League(large_site, api, args.players, args.running)
        await asyncio.gather(small.create(), large.create())
        await run_seasons(small, args.seasons)

        people = Bystanders(api, large.director, large.pair)
        playing = asyncio.create_task(people.play())
        quiet = time.time() + _WARMING, time.time() + _WARMING + _QUIET_SECONDS
        await asyncio.sleep(_WARMING + _QUIET_SECONDS)
        try:
            await run_seasons(large, args.seasons)
            await _stop(playing)
            pages_met = await compare_pages([small, large], args.seasons)
            playing = asyncio.create_task(people.play())
            await api.call(large.director, f"{large.path}/close", {})
            await large.end_season(args.seasons)
            await _stop(playing)
        finally:  # a run that is cut short still shows what it has measured
            print()
            waits_met = compare_waits(people, quiet, large.turnovers)
        found = await large.world("print_faults()")
        print("\nMoves:", ", ".join(f"{count:,} {move}" for move, count in found["moves"].items()))
        print(*found["faults"] or ["Every player and match is where it should be."], sep="\n")
        return pages_met and waits_met and not found["faults"]


async def _stop(playing: asyncio.Task[None]) -> None:
    """After long enough to count a wait that began in the turnover. A failure is raised."""
    await asyncio.wait([playing], timeout=max(LONGEST_MS.values()) / 1000 + 0.5)
    if not playing.cancel():
        playing.result()


def _own_site(running: ExitStack, number: int) -> Site:
    with measuring.own_services(number):
        return running.enter_context(throwaway_site(1))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.league", description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="the small league has a tenth")
    parser.add_argument("--seasons", type=int, default=3)
    parser.add_argument(
        "--running",
        type=int,
        default=1,
        choices=range(1, 6),
        help="rounds of 5, at a season's date",
    )
    args = parser.parse_args()
    if not 60 <= args.players <= 1800 or args.seasons < 1:
        parser.error("It needs from 60 to 1,800 players, and a season.")
    with ExitStack() as running:
        small, large = (_own_site(running, number) for number in range(2))
        is_met = asyncio.run(measure(small, large, args))
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
