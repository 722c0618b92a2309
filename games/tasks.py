"""The site's Celery tasks."""

from celery import shared_task
from django.utils import timezone

from games.actions import pruning
from games.actions.clubs import safe_mode
from games.actions.integrations import webhook_delivery
from games.actions.matches import rerating
from games.actions.notices.delivery import deliver, deliver_push
from games.actions.players.trust import grant_earned_trust
from games.actions.sweep import sweep as run_sweep
from games.actions.turn_based import bots
from games.models import Channel


@shared_task(name="games.play_bot_turn")
def play_bot_turn(match_id: str, turn: int) -> None:
    bots.play_bot_turn(match_id, turn)


@shared_task(name="games.sweep")
def sweep() -> None:
    run_sweep(timezone.now())


@shared_task(name="games.deliver_notices")
def deliver_notices(channel: str) -> None:
    deliver(Channel(channel), timezone.now)


@shared_task(name="games.push_notices")
def push_notices(user_id: int) -> None:
    deliver_push(user_id, timezone.now())


@shared_task(name="games.deliver_webhook")
def deliver_webhook(webhook_id: int, lease: str) -> None:
    webhook_delivery.deliver_webhook(webhook_id, lease, timezone.now)


@shared_task(name="games.rerate")
def rerate(game: str, lease: str) -> None:
    rerating.rerate(game, lease)


@shared_task(name="games.prune")
def prune() -> None:
    pruning.prune(timezone.now())


@shared_task(name="games.grant_trust")
def grant_trust() -> None:
    grant_earned_trust(timezone.now())


@shared_task(name="games.settle_safe_club")
def settle_safe_club(club_id: str) -> None:
    safe_mode.settle(club_id, timezone.now())
