"""The hard bot, which searches one round ahead."""

import time
from dataclasses import replace
from random import Random

from games.antsy.bots import greedy
from games.antsy.bots.engine.guessing import imagine
from games.antsy.bots.engine.steps import steps_of
from games.antsy.bots.evaluation.network import trained
from games.antsy.bots.planning import WON, Plan, Planner
from games.antsy.bots.search import shortlist, weigh
from games.antsy.rules.steps import Settle, Step
from games.antsy.rules.table import View

CPU_SECONDS = 0.8  # the current guess is then finished, still well within a second
_SAFE_LEAD = 2.5  # log-odds
_IMPATIENCE = 0.1  # each round beyond the usual lowers the safe lead by this much


def choose_turn(
    view: View, rng: Random, cpu_seconds: float = CPU_SECONDS, wall_seconds: float = float("inf")
) -> tuple[Step, ...]:
    cpu_ends, wall_ends = time.thread_time() + cpu_seconds, time.monotonic() + wall_seconds
    if view.table.in_setup:
        return (_settle(view, rng),)

    def time_is_up() -> bool:
        return time.thread_time() >= cpu_ends or time.monotonic() >= wall_ends

    world, network = imagine(view), trained(view.table.ruleset)
    plans = shortlist(world, network)
    if is_coasting(view, plans[0]):
        hasty = greedy.best_turn(world, rng, greedy.MEDIUM)
        if Planner(world, network).judge(hasty) > _safe_lead(view):
            return steps_of(hasty, world)
    chances = weigh(world, plans, network, rng, time_is_up)
    return steps_of(max(chances, key=chances.__getitem__).moves, world)


def is_coasting(view: View, best: Plan) -> bool:
    """The network sees no cost in waiting, so with a safe lead it may never finish."""
    return _safe_lead(view) < best.log_odds < WON


def _safe_lead(view: View) -> float:
    overdue = max(view.table.round - view.table.ruleset.usual_rounds, 0)
    return max(_SAFE_LEAD - _IMPATIENCE * overdue, 0)


def _settle(view: View, rng: Random) -> Settle:
    """Keeps the hand if it beats three fresh tiles, once everybody has a hill."""
    board, table = view.table.board, view.table
    free = [hill.name for hill in board.hills if hill.seat is None]
    rng.shuffle(free)
    unsettled = [seat for seat in table.staying if not board.claims_of(seat)]
    for seat, hill in zip(unsettled, free, strict=False):
        board = board.with_settler(hill, seat)
    kept = imagine(replace(view, table=replace(table, board=board)))
    redrawn = kept.copy()
    redrawn.hold(kept.seat, ())
    network = trained(table.ruleset)
    with_hand, without = (Planner(world, network).judge(()) for world in (kept, redrawn))
    return Settle(free[0], mulligan=without > with_hand)
