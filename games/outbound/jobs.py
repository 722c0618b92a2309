"""Queueing Celery jobs. One that cannot be queued is left for the sweep."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app

from games.models import Match

logger = logging.getLogger(__name__)

# A broker that is down takes seconds to say so, and no answer should wait for that.
_sender = ThreadPoolExecutor(1, thread_name_prefix="jobs")


def queue_bot_job(match: Match) -> None:
    if match.is_live:
        _sender.submit(_send, "games.plan_bot_grabs", match.id)
    else:
        _sender.submit(_send, "games.play_bot_turn", match.id, match.turn)


def queue_delivery(channel: str) -> None:
    # The sweep asks again every second, so a backlog of these would be of no use.
    _sender.submit(_send, "games.deliver_notices", channel, expires=5)


def queue_webhook(webhook_id: int, lease: str) -> None:
    _sender.submit(_send, "games.deliver_webhook", webhook_id, lease)


def queue_review(match_id: str, lease: str) -> None:
    _sender.submit(_send, "games.advance_review", match_id, lease)


def _send(task: str, *args: object, expires: int | None = None) -> None:
    try:
        current_app.send_task(task, args, retry=False, expires=expires)
    except Exception as error:
        logger.warning("Could not queue %s: %r", task, error)
