"""Whether invading pays: the medium bot against its twin that never invades.

Each deal is played twice with the seats swapped, so that most of the luck cancels out.
"""

import argparse
from random import Random
from statistics import fmean, stdev

from games.antsy.bots import greedy
from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.guessing import RandomDice, imagine
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import CURRENT

PEACEFUL = greedy.MEDIUM._replace(shuns=(c.INVADE,))


def invader_wins(seed: str, invader: int) -> bool:
    position, rng = deal(CURRENT, 2, seed), Random(seed)
    for seat in (0, 1):
        settle = greedy.choose_turn(position.view(seat), rng, greedy.MEDIUM)
        position = play(position, Move(seat, "turn", settle), seed)
    world = imagine(position.view(0))
    world.hold(1, tuple(c.CODE[tile] for tile in position.hands[1]))
    world.deck = tuple(c.CODE[tile] for tile in position.deck)
    while not (world.finished or world.over):
        style = greedy.MEDIUM if world.seat == invader else PEACEFUL
        world.play(
            greedy.best_turn(world, Random(rng.random()), style), RandomDice(Random(rng.random()))
        )
    return world.finished[:1] == (invader,)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    deals = parser.parse_args().deals
    shares = [fmean(invader_wins(str(n), seat) for seat in (0, 1)) for n in range(deals)]
    share, doubt = fmean(shares), 1.96 * stdev(shares) / deals**0.5
    print(f"The invader won {share:.1%} ({share - doubt:.1%} to {share + doubt:.1%}).")


if __name__ == "__main__":
    main()
