"""The site's three Antsy players. Each is given its own view and nothing else."""

from random import Random

from games.antsy.bots import greedy, hard
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View


def choose_turn(view: View, rng: Random, level: str) -> tuple[Step, ...]:
    if level == "hard":
        return hard.choose_turn(view, rng)
    return greedy.choose_turn(view, rng, greedy.EASY if level == "easy" else greedy.MEDIUM)
