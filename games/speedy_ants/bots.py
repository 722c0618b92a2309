"""A bot's grab: as slow and as fallible as a person's, and more so the harder the sum."""

from random import Random
from typing import NamedTuple

from games.speedy_ants.rules.cards import CARDS
from games.speedy_ants.rules.table import Tabletop

_FASTEST_MS = 450  # seeing, deciding and moving a hand
_SPREAD = 0.4  # of the logarithm of the search time


class Ability(NamedTuple):
    search_ms: int  # the median time to find a card
    effort_ms: int  # added for each unit of effort
    slip: float  # the chance of a mistake with nothing to add
    muddle: float  # added to that for each unit of effort


ABILITIES = {
    "easy": Ability(4200, 600, 0.06, 0.06),
    "medium": Ability(2300, 350, 0.03, 0.04),
    "hard": Ability(1100, 180, 0.01, 0.02),
}


class PlannedGrab(NamedTuple):
    card: int
    reaction_ms: int


def plan_grab(table: Tabletop, seat: int, rng: Random, level: str) -> PlannedGrab:
    assert table.ant is not None
    skill, ant, target = ABILITIES[level], table.ant, table.target(seat)
    # One unit for each ant to count, and one for carrying a ten.
    effort = target - ant + (target // 10 != ant // 10)
    thinking = (skill.search_ms + effort * skill.effort_ms) * rng.lognormvariate(0, _SPREAD)
    errs = rng.random() < skill.slip + effort * skill.muddle
    return PlannedGrab(
        _mistake(ant, target, rng) if errs else target, _FASTEST_MS + round(thinking)
    )


def _mistake(ant: int, target: int, rng: Random) -> int:
    """Forgetting to add, miscounting by one, or misreading the tens."""
    likely = (ant, ant, target - 1, target + 1, target + rng.choice((-10, 10)))
    return rng.choice([card for card in likely if card != target and card in CARDS])
