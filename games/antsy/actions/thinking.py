"""A site bot's turn, without holding up the server."""

import logging
from random import Random

from games.antsy.bots import hard
from games.antsy.bots.advice import good_turn
from games.antsy.bots.levels import choose_turn
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View
from games.outbound.thinking import ThinkingFailed, think

logger = logging.getLogger(__name__)

# On a busy machine the thinking process gets little CPU, and must still answer within its lease.
_PATIENCE_SECONDS = 3.0


def think_of_turn(view: View, rng: Random, level: str) -> tuple[Step, ...]:
    if level != "hard":
        return choose_turn(view, rng, level)  # a few milliseconds
    try:
        return think(hard.choose_turn, view, rng, hard.CPU_SECONDS, _PATIENCE_SECONDS)
    except ThinkingFailed as failure:
        logger.warning("The hard bot plays without searching: %s", failure)
        return good_turn(view, rng)
