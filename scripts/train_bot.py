"""Teaches the hard bot's network by self-play, and writes its weights.

Temporal-difference learning: each turn's evaluation is pulled towards that player's later ones.
"""

import argparse
from collections import deque
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import games  # noqa: F401  (it sets NumPy's threads)

# isort: split
import numpy as np
from tqdm import tqdm

from games.antsy.bots.engine.guessing import RandomDice, imagine, redealt
from games.antsy.bots.engine.world import World
from games.antsy.bots.evaluation import features
from games.antsy.bots.evaluation.network import WEIGHTS, Floats, Network
from games.antsy.bots.evaluation.shape import shape_of
from games.antsy.bots.planning import Planner
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import CURRENT
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps

TABLE_SIZES = (2, 2, 2, 2, 2, 3, 4, 4)
MOST_ROUNDS = 40
STALLED_LEADER = 0.3  # less than a win, so that stalling never pays
EXPLORING = 0.12  # the share of turns picked from the best few
LAMBDA = 0.6
BATCHES_KEPT = 24
HIDDEN = 64, 24


class Batch(NamedTuple):
    """Turns in order, each player's together."""

    played: np.ndarray
    best: np.ndarray  # what the player would have done without exploring
    result: np.ndarray  # on a player's last turn; otherwise -1


def new_world(rng: Random) -> World:
    seed = str(rng.random())
    position = deal(CURRENT, rng.choice(TABLE_SIZES), seed)
    for seat in range(position.table.players):
        settle = rng.choice(legal_steps(Draft.begin(position.view(seat))))
        position = play(position, Move(seat, "turn", [settle]), seed)
    return redealt(imagine(position.view(0)), rng)


def self_play(network: Network, matches: int, rng: Random) -> tuple[Batch, float]:
    turns: list[tuple[bytes, bytes, float]] = []
    lengths = []
    for _ in range(matches):
        world = new_world(rng)
        by_seat: list[list[tuple[bytes, bytes]]] = [[] for _ in world.staying]
        while not world.finished and world.round <= MOST_ROUNDS:
            plans = Planner(world, network).best(12 if rng.random() < EXPLORING else 1)
            plan = rng.choice(plans)
            if plan.row:
                by_seat[world.seat].append((plan.row, plans[0].row))
            world.play(plan.moves, RandomDice(rng))
        lengths.append(world.round)
        leader = min(shape_of(world, seat) for seat in world.staying).seat
        for seat, rows in enumerate(by_seat):
            turns += [(*pair, -1) for pair in rows[:-1]]
            turns.append((*rows[-1], (seat == leader) * (1 if world.finished else STALLED_LEADER)))
    played, best, result = zip(*turns, strict=True)
    return Batch(_matrix(played), _matrix(best), np.array(result, np.float32)), median(lengths)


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

    def __init__(self, rng: Random) -> None:
        self.random = np.random.default_rng(rng.getrandbits(64))
        world = new_world(rng)
        width, leader = features.row_width(world), len(shape_of(world, 0).full)
        one, two = HIDDEN
        normal, zeros = self.random.normal, np.zeros
        arrays = [
            normal(0, width**-0.5, (width, one)),
            zeros(one),
            normal(0, one**-0.5, (one, two)),
        ]
        arrays += [zeros(two), normal(0, 0.01, two), zeros(1), zeros(width)]
        self.net = Network(*(array.astype(np.float32) for array in arrays))
        self.mean, self.scale = np.zeros(width, np.float32), np.ones(width, np.float32)
        # All that it knows at first: the nearer to finishing, the better.
        self.net.direct[[0, leader]] = -0.1, 0.1
        self.average = Network(*(array.copy() for array in self.net))
        self.momentum = [np.zeros_like(array) for array in self.net]
        self.variance = [np.full_like(array, 1e-4) for array in self.net]

    def scale_to(self, inputs: np.ndarray) -> None:
        self.mean = inputs.mean(axis=0).astype(np.float32)
        self.scale = np.maximum(inputs.std(axis=0), 0.7).astype(np.float32)
        self.net.direct[:] *= self.scale
        self.average.direct[:] *= self.scale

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
        for some in np.array_split(order, max(len(order) // 256, 1)):
            slopes = self._slopes((inputs[some] - self.mean) / self.scale, goals[some])
            parts = zip(self.net, self.average, self.momentum, self.variance, slopes, strict=True)
            for weight, average, momentum, variance, slope in parts:
                momentum += 0.1 * (slope - momentum)
                variance += 0.005 * (slope * slope - variance)
                weight -= rate * (momentum / (np.sqrt(variance) + 1e-6) + 0.08 * weight)
                average += 0.01 * (weight - average)

    def _slopes(self, inputs: Floats, goals: Floats) -> list[Floats]:
        one, two, log_odds = self.net.layers(inputs)
        error = (_sigmoid(log_odds) - goals) / len(goals)
        at_two = np.outer(error, self.net.last) * (two > 0)
        at_one = at_two @ self.net.second.T * (one > 0)
        slopes = [inputs.T @ at_one, at_one.sum(0), one.T @ at_two, at_two.sum(0)]
        return [*slopes, error @ two, error.sum(keepdims=True), error @ inputs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=50)
    parser.add_argument("--matches", type=int, default=400, help="in each batch")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    rng = Random(1)
    learner, kept = Learner(rng), deque[Batch](maxlen=BATCHES_KEPT)
    for number in tqdm(range(args.batches), disable=None):
        # Early play is poor, so there is less of it and it is soon forgotten.
        batch, rounds = self_play(learner.network(), min(args.matches, 60 + 30 * number), rng)
        kept.append(batch)
        if number == 0:
            learner.scale_to(batch.played)
        recent = list(kept)[-(2 + number // 2) :]
        inputs = np.concatenate([batch.played for batch in recent])
        rate = 0.002 * (1.05 - number / args.batches)
        for _ in range(3 if number < 10 else 1):
            goals = np.concatenate([targets(batch, learner.network()) for batch in recent])
            learner.learn(inputs, goals, rate)
        np.savez(args.out, **learner.network()._asdict())
        tqdm.write(f"Batch {number + 1}: median {rounds:g} rounds")


if __name__ == "__main__":
    main()
