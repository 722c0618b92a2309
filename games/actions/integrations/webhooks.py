"""Adding, testing and disabling webhooks. A club's are managed by all of its organisers."""

import re
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.actions.integrations.credentials import check_can_add
from games.actions.integrations.feed import number_events
from games.actions.limits import WEBHOOK_TESTS
from games.errors import Invalid, NotFound
from games.models import ClubEventType, EventType, Webhook, WebhookFormat
from games.outbound.safe_http import AddressRefused, check_url
from games.queries.club_access import load_as_organiser, may_organise

MAX_WEBHOOKS = 5
# These refuse the standard format, so it is never what was meant.
_DISCORD = re.compile(r"https://(\w+\.)?discord(app)?\.com/api/(v\d+/)?webhooks/[^/]+/[^/]+/?$")
_SLACK = re.compile(r"https://hooks\.slack(-gov)?\.com/services/")


@transaction.atomic
def add_webhook(
    user: User,
    now: datetime,
    url: str,
    types: Sequence[str] | None = None,
    format: str = "",
    club: str | None = None,
) -> Webhook:
    """It gets only events that happen from now on."""
    check_can_add(user, webhooks_of(user, club, lock=True), MAX_WEBHOOKS)
    try:
        check_url(url)
    except AddressRefused as refusal:
        raise Invalid.field("url", str(refusal)) from None
    known = EventType.values if club is None else ClubEventType.values
    if set(types or ()) - set(known):
        detail = gettext("Must be one of: %(words)s.") % {"words": ", ".join(known)}
        raise Invalid.field("types", detail)
    return user.webhooks.create(
        club_id=club,
        url=url,
        format=format or _format_for(url),
        types=types and [kind for kind in known if kind in types],
        cursor=number_events(user.pk) if club is None else 0,
        created_at=now,
    )


def _format_for(url: str) -> WebhookFormat:
    if _DISCORD.match(url):
        return WebhookFormat.DISCORD
    return WebhookFormat.SLACK if _SLACK.match(url) else WebhookFormat.STANDARD


def webhooks_of(user: User, club: str | None = None, *, lock: bool = False) -> QuerySet[Webhook]:
    """Their own, or those of a club that they organise. The newest comes first."""
    if club is None:
        return user.webhooks.filter(club=None).order_by("-pk")
    return load_as_organiser(club, user, lock=lock).webhooks.order_by("-pk")


def own_webhook(user: User, webhook_id: int) -> Webhook:
    if webhook := Webhook.objects.filter(pk=webhook_id).first():
        club = webhook.club_id
        if may_organise(club, user) if club else webhook.user_id == user.pk:
            return webhook
    raise NotFound(gettext("You have no such webhook."))


@transaction.atomic
def set_active(user: User, webhook_id: int, *, active: bool) -> Webhook:
    """Once enabled again, it catches up on what it missed. The caller takes a club's over."""
    rows = webhooks_of(user, own_webhook(user, webhook_id).club_id, lock=True)
    rows.filter(pk=webhook_id).update(user=user, active=active, failures=0, retry_at=None)
    return own_webhook(user, webhook_id)


def request_test(user: User, webhook_id: int, now: datetime) -> Webhook:
    webhook = own_webhook(user, webhook_id)
    WEBHOOK_TESTS.spend(user, now)
    Webhook.objects.filter(pk=webhook_id).update(wants_test=True)
    return webhook
