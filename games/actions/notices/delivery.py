"""Sending due mail and push notices, in background jobs."""

import logging
import time
from collections.abc import Callable
from datetime import datetime

from games.actions.notices.mail_queue import due_mail, send_next_mail
from games.actions.notices.mailing import MAIL, mail_user
from games.actions.notices.outbox import LEASE, Outbox
from games.actions.notices.pushing import PUSH, due_with_a_device, push_to_user
from games.models import Channel
from games.outbound.jobs import queue_delivery, queue_push

logger = logging.getLogger(__name__)

_JOB_SECONDS = 5  # short, since shutdown waits for jobs; the sweep queues another


def queue_due_deliveries(now: datetime) -> None:
    if due_mail(now).exists() or MAIL.due(now).exists():
        queue_delivery(Channel.EMAIL)
    if PUSH.due(now).exists():
        queue_delivery(Channel.PUSH)


def deliver(channel: Channel, clock: Callable[[], datetime]) -> None:
    """Mail goes one at a time to the host's server. Push goes to servers that players choose."""
    if channel == Channel.PUSH:
        for user_id in due_with_a_device(clock()):
            queue_push(user_id)
        return
    until = time.monotonic() + _JOB_SECONDS
    # One queued mail and one user's notices, so that neither kind holds up the other.
    while any([send_next_mail(clock()), _mail_next_user(clock())]) and time.monotonic() < until:
        pass


def deliver_push(user_id: int, now: datetime) -> None:
    _try_sending(PUSH, push_to_user, user_id, now)


def _mail_next_user(now: datetime) -> bool:
    if user_id := MAIL.next_user_id(now):
        _try_sending(MAIL, mail_user, user_id, now)
    return user_id is not None


def _try_sending(
    outbox: Outbox, send: Callable[[int, datetime], None], user_id: int, now: datetime
) -> None:
    try:
        send(user_id, now)
    except Exception:  # one player's failure must not block the queue for the rest
        logger.exception("Could not deliver %s to player %s", outbox.channel, user_id)
        outbox.due(now).filter(user=user_id).update(**{outbox.due_at: now + LEASE})
