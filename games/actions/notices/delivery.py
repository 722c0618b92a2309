"""Working through the outboxes, away from any turn."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime

from games.actions.notices.mailing import MAIL, mail_user
from games.actions.notices.outbox import LEASE
from games.actions.notices.pushing import PUSH, drop_pushes_without_device, push_to_user
from games.models import Channel
from games.outbound.jobs import queue_delivery

logger = logging.getLogger(__name__)

_USERS_A_JOB = 200
# One thread for each channel, so that a server which hangs holds up its own channel alone.
_at_work = {Channel.EMAIL: threading.Lock(), Channel.PUSH: threading.Lock()}


def queue_due_deliveries(now: datetime) -> None:
    for outbox in (MAIL, PUSH):
        if outbox.due(now).exists():
            queue_delivery(outbox.channel)


def deliver(channel: Channel, clock: Callable[[], datetime]) -> None:
    if not _at_work[channel].acquire(blocking=False):
        return
    try:
        outbox, send = (MAIL, mail_user) if channel == Channel.EMAIL else (PUSH, push_to_user)
        if channel == Channel.PUSH:
            drop_pushes_without_device(clock())
        for _ in range(_USERS_A_JOB):
            if (user_id := outbox.next_user_id(now := clock())) is None:
                break
            try:
                send(user_id, now)
            except Exception:  # one player's trouble must not block the queue for the rest
                logger.exception("Could not deliver %s to player %s", channel, user_id)
                outbox.due(now).filter(user=user_id).update(**{outbox.due_at: now + LEASE})
    finally:
        _at_work[channel].release()
