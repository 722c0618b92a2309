"""Weighing the most promising turns against each other, over guesses at the hidden tiles."""

import math
from collections.abc import Callable, Sequence
from random import Random

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import Move
from games.antsy.bots.engine.guessing import RandomDice, redealt
from games.antsy.bots.engine.world import World
from games.antsy.bots.evaluation.network import Network, chance
from games.antsy.bots.planning import Plan, Planner

TURNS_IMAGINED = 200  # effort is counted, not timed, so that a seed always gives the same choice
_RIVALS_OF_BEST = 4
_WORTH_A_LOOK = 0.25  # log-odds below the best
_FIRST_LOOK_WEIGHT = 16  # in guesses: how far the network's own evaluation is trusted
_NOISE = 0.11  # the typical difference that one guess makes between two turns, at even chances
_SURE = 1.3  # standard errors behind the leader, at which a turn is dropped


def shortlist(world: World, network: Network) -> list[Plan]:
    """The best turns that differ in more than where a tile goes."""
    plans = Planner(world, network).best(24, beam=8)
    kinds: dict[object, Plan] = {}
    for plan in plans:
        if plan.log_odds > plans[0].log_odds - _WORTH_A_LOOK:
            kinds.setdefault(_kind(plan.moves), plan)
    return list(kinds.values())[: 1 if world.ends_within(2) else 1 + _RIVALS_OF_BEST]


def weigh(
    world: World,
    plans: Sequence[Plan],
    network: Network,
    rng: Random,
    time_is_up: Callable[[], bool] = bool,
    *,
    keep: Plan | None = None,
) -> dict[Plan, float]:
    """The chance of winning after each plan that is not ruled out. `keep` never is."""
    totals = {plan: chance(plan.log_odds) * _FIRST_LOOK_WEIGHT for plan in plans}
    weight, effort = _FIRST_LOOK_WEIGHT, 0
    while len(totals) > 1 and effort < TURNS_IMAGINED and not time_is_up():
        # Every plan meets the same tiles and dice, so that luck cancels out.
        guess, luck = redealt(world, rng), rng.getrandbits(64)
        for plan in totals:
            totals[plan] += _one_round_on(guess, plan.moves, network, RandomDice(Random(luck)))
        weight, effort = weight + 1, effort + len(totals) * len(world.staying)
        best = max(totals.values())
        doubt = 4 * best / weight * (1 - best / weight) * _NOISE * math.sqrt(weight)
        totals = {p: t for p, t in totals.items() if t >= best - _SURE * doubt or p == keep}
    return {plan: total / weight for plan, total in totals.items()}


def _one_round_on(guess: World, moves: Sequence[Move], network: Network, dice: RandomDice) -> float:
    """Each rival answers from their own view, and then the player finds their best turn."""
    world = guess.copy()
    while True:
        world.play(moves, dice)
        if world.finished:
            return world.finished[0] == guess.seat
        best = Planner(world, network).best(beam=2)[0]
        if world.seat == guess.seat:
            return chance(best.log_odds)
        moves = best.moves


def _kind(moves: Sequence[Move]) -> tuple[tuple[int, ...], ...]:
    chosen_for_target = c.MOVE_BUG, c.SALVAGE
    return tuple(sorted(move[: 3 if move[0] in chosen_for_target else 2] for move in moves))
