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
        queue_job("games.plan_bot_grabs", match.id)
    else:
        queue_job("games.play_bot_turn", match.id, match.turn)


def queue_delivery(channel: str) -> None:
    # The sweep asks again every second, so a backlog of these would be of no use.
    queue_job("games.deliver_notices", channel, expires=5)


def queue_webhook(webhook_id: int, lease: str) -> None:
    queue_job("games.deliver_webhook", webhook_id, lease)


def queue_job(task: str, *args: object, expires: int | None = None) -> None:
    _sender.submit(_send, task, args, expires)


def _send(task: str, args: tuple[object, ...], expires: int | None) -> None:
    try:
        current_app.send_task(task, args, retry=False, expires=expires)
    except Exception as error:
        logger.warning("Could not queue %s: %r", task, error)
