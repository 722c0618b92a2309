"""Passing players' events and clubs' news on to their webhooks."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.actions.batches import delete_in_batches, fair_batch
from games.actions.integrations.feed import KEPT, number_events, store_events
from games.models import ClubMessage, Delivery, EventType, FeedEvent, Webhook
from games.outbound.jobs import queue_webhook
from games.outbound.webhooks import Message, send_message
from games.serializers.chat_lines import club_line, player_line, trial_line
from games.serializers.encoding import time_json
from games.serializers.integrations import EventJson, club_event_json, event_json

# After the last retry, about 30 hours after the first failure, the webhook is disabled.
RETRY_SECONDS = (5, 30, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 12 * 3600)
LEASE = timedelta(seconds=60)
_LONGEST_JOB = timedelta(seconds=5)  # then its owner's other webhooks get their turn
_STALE_IN_A_CHAT = timedelta(days=2)
# Discord and Slack answer so for a webhook that was revoked, and ask not to be called again.
_GONE_FROM_A_CHAT = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class _Owed(NamedTuple):
    message: Message
    settle: Callable[[], object]  # moves the webhook on past it


def queue_due_webhooks(now: datetime) -> None:
    own = FeedEvent.objects.filter(user=OuterRef("user"))
    has_events = Exists(own.filter(number=None)) | Exists(own.filter(number__gt=OuterRef("cursor")))
    has_news = Q(has_events, club=None) | Q(
        Exists(ClubMessage.objects.filter(webhook=OuterRef("pk")))
    )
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
        test = Message(
            f"test_{webhook.pk}_{now:%Y%m%d%H%M%S%f}", data, partial(trial_line, webhook)
        )
        _store_attempt(send_message(webhook, test, now)[0], wants_test=False)
        return not webhook.is_chat
    if not webhook.active or (webhook.retry_at and webhook.retry_at > now):
        return False
    since = now - (_STALE_IN_A_CHAT if webhook.is_chat else KEPT)
    owed = _next_of_club(webhook, since) if webhook.club_id else _next_of_player(webhook, since)
    if owed is None:
        return False

    attempt, wait = send_message(webhook, owed.message, now)
    failures, status = webhook.failures + 1, attempt.status
    is_gone = status == HTTPStatus.GONE or (webhook.is_chat and status in _GONE_FROM_A_CHAT)
    if attempt.succeeded:
        retry_at = now + wait if webhook.is_chat else None
        _store_attempt(attempt, owed.settle, failures=0, retry_at=retry_at)
    elif failures <= len(RETRY_SECONDS) and not is_gone:
        # A chat's filters may refuse one message for ever, which must not hold up the rest.
        is_refused = webhook.is_chat and status == HTTPStatus.BAD_REQUEST
        retry_at = now + max(timedelta(seconds=RETRY_SECONDS[webhook.failures]), wait)
        settle = owed.settle if is_refused else None
        _store_attempt(attempt, settle, failures=failures, retry_at=retry_at)
    else:
        _store_attempt(attempt, failures=failures, retry_at=None, active=False)
        store_events([FeedEvent(user=webhook.user, type=EventType.WEBHOOK_DISABLED, at=now)])
    return attempt.succeeded


def _next_of_player(webhook: Webhook, since: datetime) -> _Owed | None:
    last, row = number_events(webhook.user_id), Webhook.objects.filter(pk=webhook.pk)
    news = FeedEvent.objects.filter(user=webhook.user_id, number__range=(webhook.cursor + 1, last))
    wanted = news.filter(type__in=webhook.types or EventType.values, at__gte=since)
    if (event := wanted.order_by("number").first()) is None:
        row.update(cursor=last)
        return None
    message_id = f"event_{webhook.user_id}_{event.number}"
    message = Message(message_id, event_json(event), partial(player_line, event))
    return _Owed(message, partial(row.update, cursor=event.number))


def _next_of_club(webhook: Webhook, since: datetime) -> _Owed | None:
    fresh = webhook.owed.filter(at__gte=since).select_related("announcement")
    if (news := fresh.order_by("pk").first()) is None:
        delete_in_batches(webhook.owed.filter(at__lt=since))
        return None
    message = Message(f"club_{news.pk}", club_event_json(news), partial(club_line, news))
    return _Owed(message, news.delete)


@transaction.atomic
def _store_attempt(
    attempt: Delivery, settle: Callable[[], object] | None = None, **changes: Any
) -> None:
    if Webhook.objects.filter(pk=attempt.webhook_id).update(**changes):  # 0 if it was deleted
        attempt.save()
        if settle:
            settle()
