"""The site's own bots. The database records whose turn is due, so a lost job is requeued."""

from contextlib import nullcontext, suppress
from datetime import datetime
from random import Random

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.actions.batches import fair_batch
from games.actions.matches.change import BOT_LEASE
from games.actions.turn_based.turns import play_turn, turn_based_game
from games.errors import MatchNotActive, StaleTurn
from games.models import Match
from games.outbound.jobs import person_behind, queue_bot_turn
from games.outbound.thinking import in_spare_time
from games.queries.match import LoadedMatch, load_match


def play_bot_turn(match_id: str, turn: int) -> None:
    """Safe to run twice, or late."""
    loaded = load_match(match_id)
    bot = loaded.mover
    if loaded.match.turn != turn or not (bot and bot.bot_level) or bot.number is None:
        return
    # Thinks outside any transaction, with random numbers that do not come from the secret seed.
    game, rng = turn_based_game(loaded.match), Random(f"{match_id} {turn}")
    with in_spare_time() if _has_more_waiting(loaded) else nullcontext():
        steps = game.bot_turn(loaded.position, bot.number, bot.bot_level, rng)
    with suppress(StaleTurn, MatchNotActive):
        play_turn(match_id, bot.user_id, turn, steps, timezone.now())


def _has_more_waiting(loaded: LoadedMatch) -> bool:
    """Whether the same person waits for a bot in another match too."""
    person = person_behind(loaded)
    others = Match.objects.filter(bot_due_at__isnull=False).exclude(pk=loaded.match.id)
    return bool(person) and others.filter(Q(creator=person) | Q(creator__owner=person)).exists()


def requeue_lost_bot_turns(now: datetime) -> None:
    lost = Match.objects.filter(bot_due_at__lte=now)
    if batch := fair_batch(lost, "creator", "bot_due_at", "pk", "turn"):
        # Skips a locked row: waiting for several at once could deadlock with another sweep.
        free = lost.filter(pk__in=[job[0] for job in batch]).select_for_update(skip_locked=True)
        with transaction.atomic():
            taken = list(free.values_list("pk", flat=True))
            lost.filter(pk__in=taken).update(bot_due_at=now + BOT_LEASE)
        for match_id, turn, person_id in batch:
            if match_id in taken:
                queue_bot_turn(match_id, turn, person_id)
