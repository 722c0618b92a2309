"""The bot against itself: how often a match ends with a finished colony, and how soon."""

import argparse
import statistics
import time
from random import Random

from tqdm import tqdm

from games.ai.antsy.levels import LEVELS, choose_turn
from games.rules.antsy.game import Entry, deal, play
from games.rules.antsy.position import Position
from games.rules.antsy.ruleset import CURRENT


def play_out(players: int, level: str, seed: str) -> Position:
    position, rng = deal(CURRENT, players, seed), Random(seed)
    while (seat := position.table.to_move) is not None:
        steps = choose_turn(position.view(seat), rng, level)
        position = play(position, Entry(seat, "turn", steps), seed)
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["easy", "medium"])
    parser.add_argument("--players", nargs="+", type=int, choices=[2, 3, 4], default=[2, 3, 4])
    args = parser.parse_args()

    print("| Level | Players | Finished | Median rounds | CPU a turn |\n|---|---|---|---|---|")
    for level in args.levels:
        for players in args.players:
            began = time.process_time()
            numbers = tqdm(range(args.matches), leave=False, disable=None)
            ends = [play_out(players, level, f"bench {number}") for number in numbers]
            ms_a_turn = 1000 * (time.process_time() - began) / sum(end.turn for end in ends)
            finished = sum(bool(end.table.finished) for end in ends)
            rounds = statistics.median(end.table.round for end in ends)
            print(
                f"| {level} | {players} | {finished} of {len(ends)} | {rounds:g} "
                f"| {ms_a_turn:.0f} ms |"
            )


if __name__ == "__main__":
    main()
