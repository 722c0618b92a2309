"""The hard bot's opinions, for hints and reviews. It sees only players' views."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.antsy.bots import greedy, hard
from games.antsy.bots.engine.codes import CODE, Move
from games.antsy.bots.engine.guessing import RandomDice, hidden_tiles, imagine
from games.antsy.bots.engine.steps import moves_of, steps_of
from games.antsy.bots.engine.world import World
from games.antsy.bots.evaluation.network import chance, trained
from games.antsy.bots.greedy_score import Judge
from games.antsy.bots.planning import Plan, Planner
from games.antsy.bots.search import shortlist, weigh
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View, places

_AS_GOOD = 0.02  # a smaller loss of winning chances is within the network's error
_STILL_SAFE = 1.7  # log-odds: with a safe lead, only a fall below this is a mistake
_CLEARLY_WORSE = 0.06  # log-odds, which still differ when the chances are near 0 or 1
_LEAST_PROGRESS = 0.4  # about half a tile: if no turn gains this much, none is wasted
_WASTED_SHARE = 1 / 3  # a wasted turn gains less than this share of what it could


class Comparison(NamedTuple):
    best: tuple[Step, ...]
    best_chance: float
    played_chance: float
    wasted: bool = False


def good_turn(view: View, rng: Random) -> tuple[Step, ...]:
    """The best turn before any look-ahead, which is quick enough for a request to wait for."""
    return hard.choose_turn(view, rng, cpu_seconds=0)


def compare(view: View, played: Sequence[Step], rng: Random) -> Comparison | None:
    """The mover's chance of winning after the turn played, and after the best that was found.

    None in setup and in the last two rounds, which the network was not trained on.
    """
    world, network = imagine(view), trained(view.table.ruleset)
    if view.table.in_setup or world.ends_within(2):
        return None
    moves = moves_of(played, world)
    actual = Plan(Planner(world, network).judge(moves), moves, b"")
    plans = shortlist(world, network)
    top = plans[0]
    safe = hard.is_coasting(view, top) and actual.log_odds > _STILL_SAFE
    close = safe or chance(top.log_odds) < chance(actual.log_odds) + _AS_GOOD
    chances = weigh(world, [actual, *([] if close else plans[:3])], network, rng, keep=actual)
    best = max(chances, key=chances.__getitem__)
    # Wasted only if the network and the greedy player agree, since each has blind spots.
    is_worse = top.log_odds >= actual.log_odds + _CLEARLY_WORSE if close else best != actual
    wasted = is_worse and _makes_little_progress(world, moves, rng)
    steps = good_turn(view, rng) if wasted and close else steps_of(best.moves, world)
    return Comparison(steps, chances[best], chances[actual], wasted)


def _makes_little_progress(world: World, played: Sequence[Move], rng: Random) -> bool:
    """By the greedy player's score, which does not depend on who is ahead."""
    judge = Judge(world, greedy.MEDIUM)

    def gain(moves: Sequence[Move]) -> float:
        after = world.copy()
        for move in moves:
            after.take(move)
        return judge.score(after, moves) - judge.score(world, ())

    possible, made = gain(greedy.best_turn(world, rng, greedy.MEDIUM)), gain(played)
    return possible >= _LEAST_PROGRESS and made < _WASTED_SHARE * possible


def winning_chances(views: Sequence[View]) -> tuple[float, ...]:
    """By seat, from each seat's view of one position. They add up to 1."""
    table = views[0].table
    weights: Sequence[float]
    if table.in_setup and (table.aborted or not table.ending):
        weights = [seat in table.staying for seat in range(table.players)]
    elif table.to_move is None or table.finished or table.round >= table.ruleset.round_limit:
        weights = [place == 1 for place in places(table)]
    else:
        weights = _chances_by_seat(views, table.to_move)
    return tuple(weight / sum(weights) for weight in weights)


def _chances_by_seat(views: Sequence[View], mover: int) -> list[float]:
    """Each seat's chance after its own best next turn, so that all are measured alike."""
    world, dice = imagine(views[mover]), RandomDice(Random(0))
    hidden = Counter(hidden_tiles(world))
    for seat, view in enumerate(views):
        if seat != mover:
            world.hold(seat, tuple(CODE[tile] for tile in view.hand or ()))
            hidden.subtract(world.hands[seat])
    world.deck = tuple(dice.shuffled(hidden.elements()))

    chances = [0.0] * len(views)
    for _ in world.staying:
        best = Planner(world, trained(world.mat.ruleset)).best()[0]
        chances[world.seat] = chance(best.log_odds)
        world.play(best.moves, dice)
    return chances
