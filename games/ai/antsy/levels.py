"""The site's three Antsy players."""

from random import Random

from games.ai.antsy import greedy
from games.rules.antsy.steps import Step
from games.rules.antsy.table import View

LEVELS = ("easy", "medium", "hard")


def choose_turn(view: View, rng: Random, level: str) -> tuple[Step, ...]:
    return greedy.choose_turn(view, rng, level)
