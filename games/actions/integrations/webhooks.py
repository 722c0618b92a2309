"""Adding, testing and disabling webhooks."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.integrations.credentials import check_can_add
from games.actions.integrations.feed import number_events
from games.actions.limits import WEBHOOK_TESTS
from games.errors import Invalid, NotFound
from games.models import EventType, Webhook
from games.outbound.safe_http import AddressRefused, check_url

MAX_WEBHOOKS = 5


@transaction.atomic
def add_webhook(user: User, now: datetime, url: str, types: Sequence[str] | None = None) -> Webhook:
    """It gets only events that happen from now on."""
    check_can_add(user, user.webhooks.all(), MAX_WEBHOOKS)
    try:
        check_url(url)
    except AddressRefused as refusal:
        raise Invalid.field("url", str(refusal)) from None
    wanted = types and [kind for kind in EventType.values if kind in types]
    return user.webhooks.create(
        url=url, types=wanted, cursor=number_events(user.pk), created_at=now
    )


def own_webhook(user: User, webhook_id: int) -> Webhook:
    if webhook := user.webhooks.filter(pk=webhook_id).first():
        return webhook
    raise NotFound(gettext("You have no such webhook."))


def set_active(user: User, webhook_id: int, *, active: bool) -> Webhook:
    """Once enabled again, it catches up on what it missed."""
    user.webhooks.filter(pk=webhook_id).update(active=active, failures=0, retry_at=None)
    return own_webhook(user, webhook_id)


def request_test(user: User, webhook_id: int, now: datetime) -> Webhook:
    webhook = own_webhook(user, webhook_id)
    WEBHOOK_TESTS.spend(user, now)
    user.webhooks.filter(pk=webhook_id).update(wants_test=True)
    return webhook
