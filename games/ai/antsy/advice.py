"""What the strongest player thinks, for hints and reviews. It sees views alone."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.ai.antsy.judgement import judge
from games.ai.antsy.levels import choose_turn
from games.rules.antsy.draft import Draft
from games.rules.antsy.steps import Step
from games.rules.antsy.table import View
from games.rules.antsy.turn import take_steps


class Comparison(NamedTuple):
    best: tuple[Step, ...]
    best_chance: float
    played_chance: float


def good_turn(view: View, rng: Random) -> tuple[Step, ...]:
    """Quick enough for a request to wait for."""
    return choose_turn(view, rng, "hard")


def compare(view: View, played: Sequence[Step], rng: Random) -> Comparison:
    """The mover's chance of winning after the turn played, and after the best that was found."""
    turns = (tuple(played), good_turn(view, rng))
    chances = [_chance(take_steps(Draft.begin(view), turn)) for turn in turns]
    return Comparison(turns[chances.index(max(chances))], max(chances), chances[0])


def winning_chances(views: Sequence[View]) -> tuple[float, ...]:
    """By seat, from each seat's view of one position. They add up to 1."""
    chances = [_chance(Draft(view.table, seat, view.hand or ())) for seat, view in enumerate(views)]
    return tuple(chance / sum(chances) for chance in chances)


def _chance(draft: Draft) -> float:
    return 1 / (1 + math.exp(-(judge(draft, gentle=False) + 8) / 6))
