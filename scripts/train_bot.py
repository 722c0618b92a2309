"""Teaches the hard bot's network on one mat, by playing, and writes its weights.

Temporal-difference learning: each turn's evaluation is pulled towards that player's later ones.
"""

import argparse
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import games  # noqa: F401  (it sets NumPy's threads)

# isort: split
import numpy as np
from tqdm import tqdm

from games.antsy.bots import greedy
from games.antsy.bots.engine.guessing import RandomDice, imagine, redealt
from games.antsy.bots.engine.world import World
from games.antsy.bots.evaluation.network import Floats, Network, load, trained, weights_of
from games.antsy.bots.evaluation.shape import shape_of
from games.antsy.bots.planning import Planner
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import CURRENT, RULESETS, Ruleset
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps

# The players, and how many of them are the medium bot: a rival who errs teaches what to punish.
TABLES = ((2, 0),) * 4 + ((2, 1),) * 6 + ((3, 1), (4, 2))
MOST_ROUNDS = 40
STALLED_LEADER = 0.3  # less than a win, so that stalling never pays
EXPLORING = 0.08  # the share of turns picked from the best few
LAMBDA = 0.6
RATE = 0.0012
BATCHES_KEPT = 8
HIDDEN = 96, 32


class Batch(NamedTuple):
    """Turns in order, each player's together."""

    played: np.ndarray
    best: np.ndarray  # what the player would have done without exploring
    result: np.ndarray  # on a player's last turn; otherwise -1


def new_world(mat: Ruleset, players: int, rng: Random) -> World:
    seed = str(rng.random())
    position = deal(mat, players, seed)
    for seat in range(position.table.players):
        settle = rng.choice(legal_steps(Draft.begin(position.view(seat))))
        position = play(position, Move(seat, "turn", [settle]), seed)
    return redealt(imagine(position.view(0)), rng)


def self_play(network: Network, mat: Ruleset, matches: int, rng: Random) -> tuple[Batch, float]:
    turns: list[tuple[bytes, bytes, float]] = []
    lengths = []
    for _ in range(matches):
        players, count = rng.choice(TABLES)
        world, mediums = new_world(mat, players, rng), rng.sample(range(players), count)
        by_seat: list[list[tuple[bytes, bytes]]] = [[] for _ in world.staying]
        while not world.finished and world.round <= MOST_ROUNDS:
            if world.seat in mediums:
                world.play(greedy.best_turn(world, rng, greedy.MEDIUM), RandomDice(rng))
                continue
            plans = Planner(world, network).best(12 if rng.random() < EXPLORING else 1)
            plan = rng.choice(plans)
            if plan.row:
                by_seat[world.seat].append((plan.row, plans[0].row))
            world.play(plan.moves, RandomDice(rng))
        lengths.append(world.round)
        leader = min(shape_of(world, seat) for seat in world.staying).seat
        for seat, rows in enumerate(by_seat):
            result = (seat == leader) * (1 if world.finished else STALLED_LEADER)
            turns += [(*pair, -1) for pair in rows[:-1]]
            turns += [(*pair, result) for pair in rows[-1:]]
    played, best, results = zip(*turns, strict=True)
    return Batch(_matrix(played), _matrix(best), np.array(results, np.float32)), median(lengths)


def _matrix(rows: tuple[bytes, ...]) -> np.ndarray:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def targets(batch: Batch, network: Network) -> Floats:
    chance = _sigmoid(network.layers(batch.best.astype(np.float32))[2]).tolist()
    # What followed an exploring turn says nothing about the best one.
    trust = (LAMBDA * (batch.played == batch.best).all(axis=1)).tolist()
    goal = batch.result.tolist()
    for at in range(len(goal) - 2, -1, -1):
        if goal[at] < 0:
            goal[at] = chance[at + 1] + trust[at + 1] * (goal[at + 1] - chance[at + 1])
    return np.array(goal, np.float32)


def _sigmoid(values: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(values / 2)).astype(np.float32)


class Learner:
    """AdamW on scaled inputs. The network that plays is a running average, which is steadier."""

    def __init__(self, start: Network, inputs: np.ndarray) -> None:
        self.random = np.random.default_rng(1)
        self.mean = inputs.mean(axis=0).astype(np.float32)
        self.scale = np.maximum(inputs.std(axis=0), 0.7).astype(np.float32)
        self.net = Network(*(array.copy() for array in start))._replace(
            first=start.first * self.scale[:, None],
            first_bias=start.first_bias + self.mean @ start.first,
            last_bias=start.last_bias + self.mean @ start.direct,
            direct=start.direct * self.scale,
        )
        self.average = Network(*(array.copy() for array in self.net))
        self.momentum = [np.zeros_like(array) for array in self.net]
        self.variance = [np.full_like(array, 1e-4) for array in self.net]

    def network(self) -> Network:
        """With the scaling folded in."""
        net = self.average
        first, direct = net.first / self.scale[:, None], net.direct / self.scale
        return net._replace(
            first=first,
            first_bias=net.first_bias - self.mean @ first,
            last_bias=net.last_bias - self.mean @ direct,
            direct=direct,
        )

    def learn(self, inputs: np.ndarray, goals: Floats, rate: float) -> None:
        order = self.random.permutation(len(goals))
        for some in np.array_split(order, max(len(order) // 512, 1)):
            slopes = self._slopes((inputs[some] - self.mean) / self.scale, goals[some])
            parts = zip(self.net, self.average, self.momentum, self.variance, slopes, strict=True)
            for weight, average, momentum, variance, slope in parts:
                momentum += 0.1 * (slope - momentum)
                variance += 0.005 * (slope * slope - variance)
                weight -= rate * (momentum / (np.sqrt(variance) + 1e-6) + 0.05 * weight)
                average += 0.01 * (weight - average)

    def _slopes(self, inputs: Floats, goals: Floats) -> list[Floats]:
        one, two, log_odds = self.net.layers(inputs)
        error = (_sigmoid(log_odds) - goals) / len(goals)
        at_two = np.outer(error, self.net.last) * (two > 0)
        at_one = at_two @ self.net.second.T * (one > 0)
        slopes = [inputs.T @ at_one, at_one.sum(0), one.T @ at_two, at_two.sum(0)]
        return [*slopes, error @ two, error.sum(keepdims=True), error @ inputs]


def train(
    start: Network, batches: int, play_batch: Callable[[Network], tuple[Batch, float]], out: Path
) -> None:
    kept = deque[Batch](maxlen=BATCHES_KEPT)
    learner: Learner | None = None
    for number in tqdm(range(batches), disable=None):
        batch, rounds = play_batch(learner.network() if learner else start)
        kept.append(batch)
        learner = learner or Learner(start, batch.played)
        inputs = np.concatenate([batch.played for batch in kept])
        goals = np.concatenate([targets(batch, learner.network()) for batch in kept])
        learner.learn(inputs, goals, RATE * (1.03 - number / batches))
        np.savez(out, **learner.network()._asdict())
        tqdm.write(f"Batch {number + 1}: median {rounds:g} rounds")


def levelled(network: Network, mat: Ruleset, rng: Random, deals: int) -> Network:
    """Beating the medium bot makes it hopeful, but a review must start two players level."""
    openings = []
    for _ in range(deals):
        world = new_world(mat, 2, rng)
        for _ in world.staying:
            plan = Planner(world, network).best()[0]
            openings.append(plan.log_odds)
            world.play(plan.moves, RandomDice(rng))
    return network._replace(last_bias=network.last_bias - np.float32(np.mean(openings)))


def untrained(world: World, rng: Random) -> Network:
    normal, zeros, (one, two) = np.random.default_rng(rng.getrandbits(64)).normal, np.zeros, HIDDEN
    width = len(Planner(world, trained(CURRENT)).row(()))
    first, second = normal(0, 0.1 * width**-0.5, (width, one)), normal(0, one**-0.5, (one, two))
    direct = zeros(width)
    # All that it knows at first: the nearer to finishing, the better.
    direct[[0, len(shape_of(world, 0).full)]] = -0.1, 0.1
    arrays = first, zeros(one), second, zeros(two), normal(0, 0.01, two), zeros(1), direct
    return Network(*(array.astype(np.float32) for array in arrays))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, default=CURRENT.name)
    parser.add_argument("--batches", type=int, default=40)
    parser.add_argument("--matches", type=int, default=1000, help="in each batch")
    parser.add_argument("--afresh", action="store_true", help="and not from today's weights")
    parser.add_argument("--out", type=Path, help="default: over the mat's weights")
    args = parser.parse_args()

    rng, mat = Random(1), RULESETS[args.ruleset]
    start = untrained(new_world(mat, 2, rng), rng) if args.afresh else trained(mat)
    play_batch = partial(self_play, mat=mat, matches=args.matches, rng=rng)
    out = args.out or weights_of(mat)
    train(start, args.batches, play_batch, out)
    np.savez(out, **levelled(load(out), mat, rng, min(args.matches, 200))._asdict())


if __name__ == "__main__":
    main()
