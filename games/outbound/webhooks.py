"""One message to a webhook: signed by the Standard Webhooks specification, or a line for a chat."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone, translation
from standardwebhooks import Webhook as Signer

from games.models import Delivery, Webhook, WebhookFormat
from games.outbound import safe_http
from games.outbound.jobs import release_connection
from games.serializers.chat_formats import ChatLine, discord_json, slack_json
from games.serializers.encoding import encode
from games.serializers.integrations import ClubEventJson, EventJson

_CHAT_PACE = timedelta(seconds=1)  # Slack's limit. Discord's come in its answers


class Message(NamedTuple):
    id: str
    data: EventJson | ClubEventJson
    line: Callable[[], ChatLine]


def send_message(webhook: Webhook, message: Message, now: datetime) -> tuple[Delivery, timedelta]:
    """The attempt, not yet stored, and how long the receiver is to be left alone."""
    body = _body(webhook, message)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Antsite webhooks",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(message.id, now, body),
    }
    attempt = Delivery(webhook=webhook, message_id=message.id, type=message.data["type"], at=now)
    wait = timedelta()
    release_connection()
    try:
        attempt.status, wait = safe_http.post(_address(webhook), body, headers)
    except safe_http.AddressRefused:
        attempt.error = "address_refused"
    except OSError:
        attempt.error = "no_answer"
    return attempt, max(wait, _CHAT_PACE) if webhook.is_chat else wait


def _body(webhook: Webhook, message: Message) -> bytes:
    if not webhook.is_chat:
        data = message.data
        return encode({"type": data["type"], "timestamp": data["at"], "data": data})
    language = webhook.user.language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(webhook.user.zone):
        line = message.line()
    shaped = discord_json if webhook.format == WebhookFormat.DISCORD else slack_json
    return encode(shaped(line))


def _address(webhook: Webhook) -> str:
    parts = urlsplit(webhook.url)
    if webhook.format != WebhookFormat.DISCORD or "wait=" in parts.query:
        return webhook.url
    # Without this, Discord reports success even for a message that it did not save.
    return parts._replace(query=f"{parts.query}&wait=true".lstrip("&")).geturl()
