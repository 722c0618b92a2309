"""The site's own bots. The database says whose turn is due; Celery only makes it prompt."""

import logging
from contextlib import suppress
from datetime import datetime
from random import Random

from django.utils import timezone

from games.actions.matches.change import BOT_LEASE
from games.actions.turn_based.turns import play_turn
from games.antsy.bots import hard
from games.antsy.bots.advice import good_turn
from games.antsy.bots.levels import choose_turn
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View
from games.errors import MatchNotActive, StaleTurn
from games.models import Match
from games.outbound.jobs import queue_bot_job
from games.outbound.thinking import ThinkingFailed, think
from games.queries.match import load_match

logger = logging.getLogger(__name__)

# On a busy machine the thinking process gets little CPU, and must still answer within its lease.
_PATIENCE_SECONDS = 3.0


def play_bot_turn(match_id: str, turn: int) -> None:
    """Safe to run twice, or late."""
    loaded = load_match(match_id)
    bot = loaded.mover
    if loaded.match.turn != turn or not (bot and bot.bot_level and loaded.position):
        return
    # It thinks outside any transaction, and its dice owe nothing to the secret seed.
    view = loaded.position.view(bot.number)
    steps = _think(view, Random(f"{match_id} {turn}"), bot.bot_level)
    with suppress(StaleTurn, MatchNotActive):
        play_turn(match_id, bot.user_id, turn, steps, timezone.now())


def _think(view: View, rng: Random, level: str) -> tuple[Step, ...]:
    if level != "hard":
        return choose_turn(view, rng, level)  # a few milliseconds
    try:
        return think(hard.choose_turn, view, rng, hard.CPU_SECONDS, _PATIENCE_SECONDS)
    except ThinkingFailed as failure:
        logger.warning("The hard bot plays without searching: %s", failure)
        return good_turn(view, rng)


def requeue_lost_bot_turns(now: datetime, limit: int) -> None:
    lost = Match.objects.filter(bot_due_at__lte=now)
    for match in lost.order_by("bot_due_at").only("game", "turn")[:limit]:
        if lost.filter(pk=match.id, turn=match.turn).update(bot_due_at=now + BOT_LEASE):
            queue_bot_job(match)
