"""What the strongest player thinks, for hints and reviews. It sees views alone."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.ai.antsy import hard
from games.ai.antsy.engine.codes import CODE
from games.ai.antsy.engine.guessing import RandomDice, hidden_tiles, imagine
from games.ai.antsy.engine.steps import moves_of, steps_of
from games.ai.antsy.outlook.network import chance, trained
from games.ai.antsy.planning import Plan, Planner
from games.ai.antsy.search import shortlist, weigh
from games.rules.antsy.standings import places
from games.rules.antsy.steps import Step
from games.rules.antsy.table import View

_AS_GOOD = 0.02  # a smaller loss of winning chances is within the network's error
_STILL_SAFE = 1.7  # log-odds: so far ahead, only a fall below this is surely a mistake


class Comparison(NamedTuple):
    best: tuple[Step, ...]
    best_chance: float
    played_chance: float


def good_turn(view: View, rng: Random) -> tuple[Step, ...]:
    """The search's first thought, which is quick enough for a request to wait for."""
    return hard.choose_turn(view, rng, cpu_seconds=0)


def compare(view: View, played: Sequence[Step], rng: Random) -> Comparison:
    """The mover's chance of winning after the turn played, and after the best that was found.

    The network knows nothing of setup and of the last rounds, where both are given as 0.
    """
    world, network = imagine(view), trained()
    if view.table.in_setup or world.ends_within(2):
        return Comparison(tuple(played), 0, 0)
    moves = moves_of(played, world)
    actual = Plan(Planner(world, network).judge(moves), moves, b"")
    others = shortlist(world, network)
    safe = hard.is_coasting(view, others[0]) and actual.log_odds > _STILL_SAFE
    if safe or chance(others[0].log_odds) < chance(actual.log_odds) + _AS_GOOD:
        others = []
    chances = weigh(world, [actual, *others[:3]], network, rng, keep=actual)
    best = max(chances, key=chances.__getitem__)
    return Comparison(steps_of(best.moves, world), chances[best], chances[actual])


def winning_chances(views: Sequence[View]) -> tuple[float, ...]:
    """By seat, from each seat's view of one position. They add up to 1."""
    table = views[0].table
    weights: Sequence[float]
    if table.in_setup and (table.aborted or not table.ending):
        weights = [seat in table.staying for seat in range(table.players)]
    elif table.to_move is None or table.finished or table.round >= table.ruleset.round_limit:
        weights = [place == 1 for place in places(table)]
    else:
        weights = _outlooks(views, table.to_move)
    return tuple(weight / sum(weights) for weight in weights)


def _outlooks(views: Sequence[View], mover: int) -> list[float]:
    """Each after its own best next turn, so that all are measured alike."""
    world, dice = imagine(views[mover]), RandomDice(Random(0))
    hidden = Counter(hidden_tiles(world))
    for seat, view in enumerate(views):
        if seat != mover:
            world.hold(seat, tuple(CODE[tile] for tile in view.hand or ()))
            hidden.subtract(world.hands[seat])
    world.deck = tuple(dice.shuffled(hidden.elements()))

    outlooks = [0.0] * len(views)
    for _ in world.staying:
        best = Planner(world, trained()).best()[0]
        outlooks[world.seat] = chance(best.log_odds)
        world.play(best.moves, dice)
    return outlooks
