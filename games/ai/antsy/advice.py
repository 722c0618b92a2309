"""What the strongest player thinks, for hints and reviews. It sees views alone."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.ai.antsy import hard
from games.ai.antsy.engine.guessing import imagine
from games.ai.antsy.engine.steps import moves_of, steps_of
from games.ai.antsy.outlook.network import chance, trained
from games.ai.antsy.planning import Plan, Planner
from games.ai.antsy.search import shortlist, weigh
from games.rules.antsy.standings import places
from games.rules.antsy.steps import Step
from games.rules.antsy.table import View

_AS_GOOD = 0.02  # a smaller loss of winning chances is within the network's error


class Comparison(NamedTuple):
    best: tuple[Step, ...]
    best_chance: float
    played_chance: float


def good_turn(view: View, rng: Random) -> tuple[Step, ...]:
    """The search's first thought, which is quick enough for a request to wait for."""
    return hard.choose_turn(view, rng, cpu_seconds=0)


def compare(view: View, played: Sequence[Step], rng: Random) -> Comparison:
    """The mover's chance of winning after the turn played, and after the best that was found."""
    if view.table.in_setup or view.table.finished:
        settled = 0.0 if view.table.finished else 1 / len(view.table.staying)
        return Comparison(tuple(played), settled, settled)
    world, network = imagine(view), trained()
    moves = moves_of(played, world)
    actual = Plan(Planner(world, network).judge(moves), moves, b"")
    others = shortlist(world, network)
    if chance(others[0].log_odds) < chance(actual.log_odds) + _AS_GOOD:
        others = []
    chances = weigh(world, [actual, *others[:3]], network, rng, keep=actual)
    best = max(chances, key=chances.__getitem__)
    return Comparison(steps_of(best.moves, world), chances[best], chances[actual])


def winning_chances(views: Sequence[View]) -> tuple[float, ...]:
    """By seat, from each seat's view of one position. They add up to 1."""
    weights = [_weight(view, seat) for seat, view in enumerate(views)]
    return tuple(weight / sum(weights) for weight in weights)


def _weight(view: View, seat: int) -> float:
    table = view.table
    if table.finished or (table.ending and not table.aborted):
        return places(table)[seat] == 1
    if table.in_setup or seat in table.left:
        return seat not in table.left
    planner = Planner(imagine(view), trained())
    return chance(planner.best()[0].log_odds if seat == table.to_move else planner.judge(()))
