"""Web Push: encrypted for one device, signed, and sent through the address guard."""

import json
from collections.abc import Sequence
from typing import Any

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import ngettext

from games.models import Notice, PushDevice
from games.outbound import safe_http, vapid
from games.outbound.jobs import release_connection
from games.serializers.notices import notice_path, notice_text
from venue.identity import identity

_KEPT_SECONDS = 24 * 3600
_LINES_SHOWN, _LONGEST_LINE = 3, 250  # a push holds 4 KB


def are_sound_keys(p256dh: str, auth: str) -> bool:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == 65 and len(secret) == 16


def push_message(notices: Sequence[Notice]) -> dict[str, Any]:
    """One message for all the notices. A later one with the same tag replaces it on screen."""
    count, first = len(notices), notices[0]
    body = "\n".join(notice_text(notice)[:_LONGEST_LINE] for notice in notices[:_LINES_SHOWN])
    shown = {"body": body} | ({"icon": own.icon_192_url} if (own := identity()).logo_url else {})
    if count == 1:
        tag = first.match_id or first.kind
        return {"title": settings.SITE_NAME, **shown, "path": notice_path(first), "tag": tag}
    title = ngettext("%(site)s: %(count)s notice", "%(site)s: %(count)s notices", count)
    title %= {"site": settings.SITE_NAME, "count": count}
    return {"title": title, **shown, "path": reverse("inbox"), "tag": "several"}


def send_push(device: PushDevice, message: dict[str, Any]) -> safe_http.Reply:
    """Raises what `safe_http.post` does."""
    body = http_ece.encrypt(
        json.dumps(message, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),  # RFC 8291: a new one each time
        dh=urlsafe_base64_decode(device.p256dh),
        auth_secret=urlsafe_base64_decode(device.auth),
        version="aes128gcm",
    )
    headers = {
        "Authorization": vapid.authorization(device.endpoint),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(_KEPT_SECONDS),
    }
    release_connection()  # reading the contact may have taken one
    return safe_http.post(device.endpoint, body, headers)
