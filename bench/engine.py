"""How fast the rules and the search's engine play, by CPU time, with runs interleaved."""

import argparse
import statistics
import time
from collections.abc import Callable
from random import Random

from games.antsy.bots.engine.guessing import RandomDice, imagine, redealt
from games.antsy.bots.engine.moves import legal_moves
from games.antsy.bots.engine.world import World
from games.antsy.bots.evaluation.network import trained
from games.antsy.bots.planning import Planner
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.position import Position
from games.antsy.rules.ruleset import CURRENT
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step

# Each plays a two-player match out from just after setup, and says how many steps it took.
Playout = Callable[[Position, Random], int]


def rules_at_random(position: Position, rng: Random) -> int:
    count = 0
    while (seat := position.table.to_move) is not None:
        draft = Draft.begin(position.view(seat))
        while options := legal_steps(draft):
            draft = take_step(draft, rng.choice(options))
        count += len(draft.steps)
        position = play(position, Move(seat, "turn", draft.steps), "bench")
    return count


def engine_at_random(position: Position, rng: Random) -> int:
    world, dice, count = _guess(position, rng), RandomDice(rng), 0
    while not world.over:
        while options := legal_moves(world):
            world.take(rng.choice(options))
        count += len(world.taken)
        world.end_turn(dice)
    return count


def engine_with_planning(position: Position, rng: Random) -> int:
    """Counts the steps that it tries, as well as those that it plays."""
    world, dice, count = _guess(position, rng), RandomDice(rng), 0
    while not world.over:
        planner = Planner(world, trained(CURRENT))
        moves = planner.best()[0].moves
        world.play(moves, dice)
        count += planner.steps_tried + len(moves)
    return count


def _guess(position: Position, rng: Random) -> World:
    return redealt(imagine(position.view(0)), rng)


def _after_setup(rng: Random) -> Position:
    position = deal(CURRENT, 2, str(rng.random()))
    for seat in (0, 1):
        settle = rng.choice(legal_steps(Draft.begin(position.view(seat))))
        position = play(position, Move(seat, "turn", [settle]), "bench")
    return position


def _rates(playout: Playout, seconds: float, rng: Random) -> tuple[float, float]:
    steps, playouts, spent = 0, 0, 0.0
    while spent < seconds:
        start, began = _after_setup(rng), time.thread_time()
        steps, playouts = steps + playout(start, rng), playouts + 1
        spent += time.thread_time() - began
    return steps / spent, playouts / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.5, help="of each run")
    args = parser.parse_args()

    players: dict[str, Playout] = {
        "Rules, at random": rules_at_random,
        "Engine, at random": engine_at_random,
        "Engine, planning every turn": engine_with_planning,
    }
    runs = [
        [_rates(playout, args.seconds, Random(run)) for playout in players.values()]
        for run in range(args.runs)
    ]
    print("| Player | Steps a second | Playouts a second |\n|---|---|---|")
    for name, rates in zip(players, zip(*runs, strict=True), strict=True):
        steps, playouts = map(statistics.median, zip(*rates, strict=True))
        print(f"| {name} | {steps:,.0f} | {playouts:.0f} |")


if __name__ == "__main__":
    main()
