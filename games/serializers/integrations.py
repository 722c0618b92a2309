"""Events, and a player's tokens, apps and webhooks, as JSON. No secret is read here."""

from collections.abc import Sequence
from typing import Any

from oauth2_provider.models import Application

from accounts.models import ApiToken
from games.models import Delivery, FeedEvent, Webhook
from games.serializers.frames import compact
from games.serializers.match import time_json


def event_json(event: FeedEvent) -> dict[str, Any]:
    return {
        "id": str(event.number),
        "type": event.type,
        "match": event.match_id,
        "tournament": event.tournament_id,
        "at": time_json(event.at),
    }


def feed_json(events: Sequence[FeedEvent], cursor: int) -> dict[str, Any]:
    return {"results": [event_json(event) for event in events], "cursor": str(cursor)}


def server_sent(events: Sequence[FeedEvent], cursor: int) -> str:
    """With none, just the cursor: that keeps the line open, and lets a client resume from it."""
    blocks = (f"id: {event.number}\ndata: {compact(event_json(event))}\n\n" for event in events)
    return "".join(blocks) or f"id: {cursor}\n\n"


def token_json(token: ApiToken) -> dict[str, Any]:
    return {
        "id": token.pk,
        "label": token.label,
        "scopes": token.granted,
        "created_at": time_json(token.created_at),
        "expires_at": time_json(token.expires_at),
        "last_used_at": time_json(token.last_used_at),
    }


def app_json(app: Application) -> dict[str, Any]:
    return {
        "client_id": app.client_id,
        "name": app.name,
        "redirect_uris": app.redirect_uris.split(),
        "confidential": app.client_type == Application.CLIENT_CONFIDENTIAL,
    }


def authorisation_json(app: Application, scopes: Sequence[str]) -> dict[str, Any]:
    return {"client_id": app.client_id, "name": app.name, "scopes": list(scopes)}


def webhook_json(webhook: Webhook) -> dict[str, Any]:
    return {
        "id": webhook.pk,
        "url": webhook.url,
        "types": webhook.types,
        "active": webhook.active,
        "failures": webhook.failures,
        "retry_at": time_json(webhook.retry_at),
        "created_at": time_json(webhook.created_at),
    }


def delivery_json(delivery: Delivery) -> dict[str, Any]:
    return {
        "message_id": delivery.message_id,
        "type": delivery.type,
        "succeeded": delivery.succeeded,
        "status": delivery.status,
        "error": delivery.error or None,
        "at": time_json(delivery.at),
    }
