"""The site's own bots. The database records whose turn is due, so a lost job is requeued."""

from contextlib import suppress
from datetime import datetime
from random import Random

from django.utils import timezone

from games.actions.matches.change import BOT_LEASE
from games.actions.turn_based.turns import play_turn, turn_based_game
from games.errors import MatchNotActive, StaleTurn
from games.models import Match
from games.outbound.jobs import queue_bot_job
from games.queries.match import load_match


def play_bot_turn(match_id: str, turn: int) -> None:
    """Safe to run twice, or late."""
    loaded = load_match(match_id)
    bot = loaded.mover
    if loaded.match.turn != turn or not (bot and bot.bot_level) or bot.number is None:
        return
    # Thinks outside any transaction, with random numbers that do not come from the secret seed.
    game, rng = turn_based_game(loaded.match), Random(f"{match_id} {turn}")
    steps = game.bot_turn(loaded.position, bot.number, bot.bot_level, rng)
    with suppress(StaleTurn, MatchNotActive):
        play_turn(match_id, bot.user_id, turn, steps, timezone.now())


def requeue_lost_bot_turns(now: datetime, limit: int) -> None:
    lost = Match.objects.filter(bot_due_at__lte=now)
    for match in lost.order_by("bot_due_at").only("game", "turn")[:limit]:
        if lost.filter(pk=match.id, turn=match.turn).update(bot_due_at=now + BOT_LEASE):
            queue_bot_job(match)
