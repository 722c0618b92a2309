"""Whole Speedy Ants matches on a real server: who wins, when one player is far away or lies."""

import argparse
import asyncio
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from bench.calls import Api
from bench.fairness.player import Client, Record, play
from bench.fairness.proxy import delaying_proxy
from bench.throwaway import Site, throwaway_site

Reactions = Callable[[Random], tuple[float, float]]


def equal_skill(rng: Random) -> tuple[float, float]:
    return rng.gauss(600, 40), rng.gauss(600, 40)


def faster_by(lead_ms: int) -> Reactions:
    return lambda rng: ((own := rng.uniform(400, 700)), own + lead_ms)


@dataclass(frozen=True)
class Scenario:
    """The subject plays an honest, nearby opponent."""

    title: str
    subject: Client
    reactions: Reactions = equal_skill
    share_of_rounds: float = 1


SCENARIOS = {
    "faster": Scenario("Far, 20 ms faster", Client(is_far=True), faster_by(20)),
    "equal": Scenario("Far, equal skill", Client(is_far=True)),
    # The opponent is too slow to hasten the verdict, so every round waits for its closing time.
    "nearby": Scenario("Nearby, 300 ms faster", Client(), faster_by(300)),
    "zero": Scenario("Reports 0 ms", Client(shaves_ms=10_000), share_of_rounds=0.25),
    "pongs": Scenario(
        "Reports 0 ms, delays pongs",
        Client(shaves_ms=10_000, holds_pongs_ms=250),
        share_of_rounds=0.25,
    ),
    "sly": Scenario("Shaves 60 ms", Client(shaves_ms=60), share_of_rounds=0.25),
}


class Played(NamedTuple):
    match_id: str
    subject: Record
    opponent: Record


async def run(site: Site, scenario: Scenario, tokens: list[str], rounds: int) -> list[Played]:
    proxy = await delaying_proxy(site.port)
    ports = {False: site.port, True: proxy.sockets[0].getsockname()[1]}
    played: list[Played] = []
    progress = tqdm(total=rounds, desc=scenario.title, leave=False, disable=None)

    async def keep_playing(api: Api, pair: list[str]) -> None:
        while sum(len(each.subject.verdicts) for each in played) < rounds:
            match_id = await api.seat(pair, game="speedy_ants", options={"pause_ms": 200})

            async def side(index: int, client: Client, match_id: str = match_id) -> Record:
                return await play(
                    ports[client.is_far],
                    match_id,
                    pair[index],
                    client,
                    lambda number: scenario.reactions(Random(f"{match_id} {number}"))[index],
                )

            both = asyncio.gather(side(0, scenario.subject), side(1, Client()))
            played.append(Played(match_id, *await asyncio.wait_for(both, 300)))
            progress.update(len(played[-1].subject.verdicts))

    async with proxy, Api(site.port) as api:
        pairs = [tokens[start : start + 2] for start in range(0, len(tokens), 2)]
        await asyncio.gather(*(keep_playing(api, pair) for pair in pairs))
        await asyncio.sleep(1)  # for the proxy to empty
    progress.close()
    return played


def flagged_seats(site: Site) -> set[tuple[str, int]]:
    script = "for flag in FairPlayFlag.objects.all(): print(flag.seat.match_id, flag.seat.number)"
    lines = map(str.split, site.run("shell", "-v0", "-c", script).splitlines())
    return {(match_id, int(seat)) for match_id, seat in lines}


def report(scenario: Scenario, played: list[Played], flagged: set[tuple[str, int]]) -> str:
    wins, first_to_arrive, gains, waits = [], [], [], []
    for _, subject, opponent in played:
        for verdict in (each for each in subject.verdicts if not each["void"]):
            number, grabs = verdict["round"], verdict["grabs"]
            wins.append(verdict["winner"] == subject.seat)
            first_to_arrive.append(bool(grabs) and grabs[0]["seat"] == subject.seat)
            credited = [grab["reaction_ms"] for grab in grabs if grab["seat"] == subject.seat]
            gains += [subject.true_reaction_ms[number] - reaction for reaction in credited]
            if verdict["winner"] is not None:
                winner = subject if wins[-1] else opponent
                waits.append(1000 * (winner.verdict_at[number] - winner.grabbed_at[number]))
    cells = [
        scenario.title,
        str(len(wins)),
        f"{statistics.mean(wins):.1%}",
        f"{statistics.mean(first_to_arrive):.1%}",
        f"{round(statistics.median(gains))}, {round(max(gains))}",
        f"{sum((each.match_id, each.subject.seat) in flagged for each in played)} of {len(played)}",
        str(sum((each.match_id, each.opponent.seat) in flagged for each in played)),
        f"{statistics.median(waits):.0f}, {statistics.quantiles(waits, n=100)[98]:.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.fairness", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="a quarter of this for each liar")
    parser.add_argument("--tables", type=int, default=10, help="playing at once")
    parser.add_argument("--workers", type=int, default=1, help="web processes; 2+ need Redis")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    args = parser.parse_args()

    print(
        "| The subject | Rounds | Wins | Would win by arrival | Gain in ms: median, most "
        "| Matches flagged | Opponent flagged | Grab to verdict in ms: median, p99 |"
    )
    print("|---" * 8 + "|")
    with throwaway_site(args.workers) as site:
        names = [f"bench{number}" for number in range(2 * args.tables)]
        tokens = site.run("create_player", *names).split()[1::2]
        for scenario in map(SCENARIOS.__getitem__, args.only):
            rounds = round(args.rounds * scenario.share_of_rounds)
            played = asyncio.run(run(site, scenario, tokens, rounds))
            print(report(scenario, played, flagged_seats(site)), flush=True)


if __name__ == "__main__":
    main()
