"""Queueing Celery jobs. One that cannot be queued is left for the sweep."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import current_app
from django.db import connection

from games.queries.match import LoadedMatch

logger = logging.getLogger(__name__)

SHARE = "share"  # the header that says whose job it is. A worker runs one at a time for each
MOST_UNSENT = 1000
_ASKED_AGAIN_SECONDS = 5  # for jobs that the sweep queues every second: a backlog is of no use

# A broker that is down takes seconds to say so, and no answer should wait for that.
_sender = ThreadPoolExecutor(1, thread_name_prefix="jobs")
_room = threading.Semaphore(MOST_UNSENT)


def queue_bot_job(loaded: LoadedMatch) -> None:
    queue_bot_turn(loaded.match.id, loaded.match.turn, person_behind(loaded))


def person_behind(loaded: LoadedMatch) -> int | None:
    """Whose share the match's bots use: its creator's, or for a bot account its owner's."""
    seat = loaded.seat_of(loaded.match.creator_id)
    return seat.user.person_id if seat else loaded.match.creator_id


def queue_bot_turn(match_id: str, turn: int, person_id: int | None) -> None:
    queue_job("games.play_bot_turn", match_id, turn, share=person_id)


def queue_delivery(channel: str) -> None:
    queue_job("games.deliver_notices", channel, share=channel, expires=_ASKED_AGAIN_SECONDS)


def queue_push(user_id: int) -> None:
    queue_job("games.push_notices", user_id, share=user_id, expires=_ASKED_AGAIN_SECONDS)


def queue_webhook(webhook_id: int, lease: str, person_id: int) -> None:
    queue_job("games.deliver_webhook", webhook_id, lease, share=person_id)


def queue_job(
    task: str, *args: object, share: int | str | None = None, expires: int | None = None
) -> None:
    if _room.acquire(blocking=False):
        _sender.submit(_send, task, args, headers={SHARE: share}, expires=expires)
    else:
        logger.warning("Could not queue %s: too many jobs are waiting for the broker.", task)


def _send(task: str, args: tuple[object, ...], **options: Any) -> None:
    try:
        current_app.send_task(task, args, retry=False, **options)
    except Exception as error:
        logger.warning("Could not queue %s: %r", task, error)
    finally:
        _room.release()


def release_connection() -> None:
    """Before a long wait. A queue has more threads than pooled database connections."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
