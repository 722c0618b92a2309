"""The site's own bots. The database says whose turn is due; Celery only makes it prompt."""

from contextlib import suppress
from datetime import datetime
from random import Random

from django.utils import timezone

from games.actions.store import BOT_LEASE
from games.actions.turns import play_turn
from games.ai.antsy.levels import choose_turn
from games.errors import MatchNotActive, StaleTurn
from games.models import Match
from games.outbound.jobs import queue_bot_job
from games.queries.sitting import load_sitting


def play_bot_turn(match_id: str, turn: int) -> None:
    """Safe to run twice, or late."""
    sitting = load_sitting(match_id)
    bot = sitting.mover
    if sitting.match.turn != turn or not (bot and bot.bot_level and sitting.position):
        return
    # It thinks outside any transaction, and its dice owe nothing to the secret seed.
    view = sitting.position.view(bot.number)
    steps = choose_turn(view, Random(f"{match_id} {turn}"), bot.bot_level)
    with suppress(StaleTurn, MatchNotActive):
        play_turn(match_id, bot.user_id, turn, steps, timezone.now())


def requeue_lost_bot_turns(now: datetime, limit: int) -> None:
    lost = Match.objects.filter(bot_due_at__lte=now)
    for match in lost.order_by("bot_due_at").only("game", "turn")[:limit]:
        if lost.filter(pk=match.id, turn=match.turn).update(bot_due_at=now + BOT_LEASE):
            queue_bot_job(match)
