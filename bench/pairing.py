"""Swiss pairing: how long a round takes, and how often players meet twice."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from statistics import mean, median

from tqdm import tqdm

from games.scoring.played import Field, RoundResult, SeatResult, TableResult
from games.scoring.results import cards_of, total
from games.scoring.seating import deal, tables_needed
from games.scoring.swiss.system import Swiss

Pairer = Callable[[Swiss, Field, Sequence[RoundResult], Random], RoundResult]


def swiss(event: Swiss, field: Field, rounds: Sequence[RoundResult], rng: Random) -> RoundResult:
    round_ = event.next_round(field, rounds)
    assert round_
    return round_


def at_random(
    event: Swiss, field: Field, rounds: Sequence[RoundResult], rng: Random
) -> RoundResult:
    order = rng.sample(field.entrants, len(field.entrants))
    return RoundResult(
        tuple(map(TableResult.of, deal(order, tables_needed(len(order), event.table_size))))
    )


def played(round_: RoundResult, entrants: int, rng: Random) -> RoundResult:
    """Better seeds tend to win, and there are some ties."""

    def seat(player: int) -> SeatResult:
        return SeatResult(player, place=round(rng.gauss(20 * player / entrants, 8)))

    tables = (TableResult(tuple(map(seat, table.players))) for table in round_.tables)
    return replace(round_, tables=tuple(tables))


def play(
    entrants: int, event: Swiss, rounds: int, pairer: Pairer
) -> tuple[Field, list[RoundResult]]:
    field, rng = Field(tuple(range(entrants))), Random(event.seed)
    history: list[RoundResult] = []
    for _ in range(rounds):
        history.append(played(pairer(event, field, history, rng), entrants, rng))
    return field, history


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(3))


def repeats(rounds: Sequence[RoundResult]) -> int:
    tables = (sorted(table.players) for round_ in rounds for table in round_.tables)
    met = Counter(pair for players in tables for pair in combinations(players, 2))
    return met.total() - len(met)


def score_gap(field: Field, rounds: Sequence[RoundResult]) -> float:
    """The mean gap in points between two who sit down together, from the second round on."""
    cards = cards_of(field, rounds)
    return mean(
        float(abs(total(cards[a][:index]) - total(cards[b][:index])))
        for index in range(1, len(rounds))
        for table in rounds[index].tables
        for a, b in combinations(table.players, 2)
    )


def report_times() -> None:
    print("| Entrants | Table | Pairing round 5 of 9 | Standings after round 4 |")
    print("|---|---|---|---|")
    for table_size in (2, 4):
        for entrants in (100, 1000):
            event = Swiss(table_size, rounds=9, seed="bench")
            field, rounds = play(entrants, event, 4, swiss)
            pairing = seconds(partial(event.next_round, field, rounds))
            standings = seconds(partial(event.standings, field, rounds))
            print(f"| {entrants:,} | {table_size} | {pairing:.2f} s | {standings:.3f} s |")


def report_repeats(events: int) -> None:
    print("| Field | Rounds | Seating | Repeat meetings | Events with none | Score gap |")
    print("|---|---|---|---|---|---|")
    for entrants, table_size, count in ((16, 4, 5), (9, 3, 4), (20, 4, 5), (40, 4, 5)):
        for name, pairer in (("Swiss", swiss), ("random", at_random)):
            ends = [
                play(entrants, Swiss(table_size, count, f"bench {number}"), count, pairer)
                for number in tqdm(range(events), leave=False, disable=None)
            ]
            repeated = [repeats(rounds) for _, rounds in ends]
            print(
                f"| {entrants} in {table_size}s | {count} | {name} | {mean(repeated):.1f} "
                f"| {repeated.count(0)} of {events} | {mean(score_gap(*end) for end in ends):.2f} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100)
    args = parser.parse_args()
    report_times()
    print()
    report_repeats(args.events)


if __name__ == "__main__":
    main()
