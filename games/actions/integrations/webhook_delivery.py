"""Passing events on to their owners' webhooks."""

from collections.abc import Callable
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.actions.batches import fair_batch
from games.actions.integrations.feed import number_events, store_events
from games.models import Delivery, EventType, FeedEvent, Webhook
from games.outbound.jobs import queue_webhook
from games.outbound.webhooks import send_message
from games.serializers.encoding import time_json
from games.serializers.integrations import EventJson, event_json

# After the last retry, about 30 hours after the first failure, the webhook is disabled.
RETRY_SECONDS = (5, 30, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 12 * 3600)
LEASE = timedelta(seconds=60)
_LONGEST_JOB = timedelta(seconds=5)  # then its owner's other webhooks get their turn


def queue_due_webhooks(now: datetime) -> None:
    own = FeedEvent.objects.filter(user=OuterRef("user"))
    has_news = Exists(own.filter(number=None)) | Exists(own.filter(number__gt=OuterRef("cursor")))
    is_due = Q(has_news, Q(retry_at=None) | Q(retry_at__lte=now), active=True)
    free = Webhook.objects.filter(Q(leased_until=None) | Q(leased_until__lte=now))
    due = free.filter(is_due | Q(wants_test=True), user__is_active=True)
    if batch := dict(fair_batch(due, "user", "pk", "pk")):
        # If another sweep took some first, their jobs find a different lease.
        free.filter(pk__in=batch).update(leased_until=now + LEASE)
        for webhook_id, person_id in batch.items():
            queue_webhook(webhook_id, (now + LEASE).isoformat(), person_id)


def deliver_webhook(webhook_id: int, lease: str, clock: Callable[[], datetime]) -> None:
    """Does nothing if the job waited so long that its lease went to a newer one."""
    began, rows = clock(), Webhook.objects.filter(pk=webhook_id)
    renewed = began + LEASE + timedelta(microseconds=1)
    if not rows.filter(leased_until=datetime.fromisoformat(lease)).update(leased_until=renewed):
        return
    while (webhook := rows.first()) and clock() - began < _LONGEST_JOB:
        if not _send_next(webhook, clock()):
            break
    rows.filter(leased_until=renewed).update(leased_until=None)


def _send_next(webhook: Webhook, now: datetime) -> bool:
    """Whether there may be more to send."""
    if webhook.wants_test:
        data = EventJson(id="0", type="test", match=None, tournament=None, at=time_json(now))
        attempt, _ = send_message(webhook, f"test_{webhook.pk}_{now:%Y%m%d%H%M%S%f}", data, now)
        _store_attempt(attempt, wants_test=False)
        return True
    if not webhook.active or (webhook.retry_at and webhook.retry_at > now):
        return False
    last = number_events(webhook.user_id)
    news = FeedEvent.objects.filter(user=webhook.user_id, number__range=(webhook.cursor + 1, last))
    event = news.filter(type__in=webhook.types or EventType.values).order_by("number").first()
    if event is None:
        Webhook.objects.filter(pk=webhook.pk).update(cursor=last)
        return False

    attempt, wait = send_message(
        webhook, f"event_{webhook.user_id}_{event.number}", event_json(event), now
    )
    failures = webhook.failures + 1
    if attempt.succeeded:
        _store_attempt(attempt, cursor=event.number, failures=0, retry_at=None)
    elif failures <= len(RETRY_SECONDS) and attempt.status != HTTPStatus.GONE:
        retry_at = now + max(timedelta(seconds=RETRY_SECONDS[webhook.failures]), wait)
        _store_attempt(attempt, failures=failures, retry_at=retry_at)
    else:
        _store_attempt(attempt, failures=failures, retry_at=None, active=False)
        store_events([FeedEvent(user=webhook.user, type=EventType.WEBHOOK_DISABLED, at=now)])
    return attempt.succeeded


@transaction.atomic
def _store_attempt(attempt: Delivery, **changes: Any) -> None:
    if Webhook.objects.filter(pk=attempt.webhook_id).update(**changes):  # 0 if it was deleted
        attempt.save()
