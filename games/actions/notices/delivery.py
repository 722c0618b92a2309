"""Sending due mail and push notices, in background jobs."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime

from games.actions.notices.mail_queue import due_mail, send_next_mail
from games.actions.notices.mailing import MAIL, mail_user
from games.actions.notices.outbox import LEASE, Outbox
from games.actions.notices.pushing import PUSH, drop_pushes_without_device, push_to_user
from games.models import Channel
from games.outbound.jobs import queue_delivery

logger = logging.getLogger(__name__)

_JOB_SECONDS = 5  # short, since shutdown waits for jobs; the sweep queues another
# One thread for each channel, so that a server which hangs holds up its own channel alone.
_at_work = {Channel.EMAIL: threading.Lock(), Channel.PUSH: threading.Lock()}


def queue_due_deliveries(now: datetime) -> None:
    if due_mail(now).exists() or MAIL.due(now).exists():
        queue_delivery(Channel.EMAIL)
    if PUSH.due(now).exists():
        queue_delivery(Channel.PUSH)


def deliver(channel: Channel, clock: Callable[[], datetime]) -> None:
    if not _at_work[channel].acquire(blocking=False):
        return
    try:
        if channel == Channel.PUSH:
            drop_pushes_without_device(clock())
        send_more = _mail_more if channel == Channel.EMAIL else _push_more
        until = time.monotonic() + _JOB_SECONDS
        while send_more(clock) and time.monotonic() < until:
            pass
    finally:
        _at_work[channel].release()


def _mail_more(clock: Callable[[], datetime]) -> bool:
    """Sends one queued mail and one user's notices, so that neither kind holds up the other."""
    return any([send_next_mail(clock()), _send_to_next_user(MAIL, mail_user, clock())])


def _push_more(clock: Callable[[], datetime]) -> bool:
    return _send_to_next_user(PUSH, push_to_user, clock())


def _send_to_next_user(
    outbox: Outbox, send: Callable[[int, datetime], None], now: datetime
) -> bool:
    if (user_id := outbox.next_user_id(now)) is None:
        return False
    try:
        send(user_id, now)
    except Exception:  # one player's failure must not block the queue for the rest
        logger.exception("Could not deliver %s to player %s", outbox.channel, user_id)
        outbox.due(now).filter(user=user_id).update(**{outbox.due_at: now + LEASE})
    return True
