"""One message to a webhook, signed by the Standard Webhooks specification."""

from datetime import datetime, timedelta

from standardwebhooks import Webhook as Signer

from games.models import Delivery, Webhook
from games.outbound import safe_http
from games.outbound.jobs import release_connection
from games.serializers.encoding import encode
from games.serializers.integrations import EventJson


def send_message(
    webhook: Webhook, message_id: str, data: EventJson, now: datetime
) -> tuple[Delivery, timedelta]:
    """The attempt, not yet stored, and how long the receiver asks to be left alone."""
    body = encode({"type": data["type"], "timestamp": data["at"], "data": data})
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Antsite webhooks",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(message_id, now, body),
    }
    attempt = Delivery(webhook=webhook, message_id=message_id, type=data["type"], at=now)
    wait = timedelta()
    release_connection()
    try:
        attempt.status, wait = safe_http.post(webhook.url, body, headers)
    except safe_http.AddressRefused:
        attempt.error = "address_refused"
    except OSError:
        attempt.error = "no_answer"
    return attempt, wait
