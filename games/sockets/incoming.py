"""Reading what a client sends, and refusing too much of it."""

import json
import time
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request, gettext, ngettext

from games.errors import Invalid, RateLimited, TooLarge

FRAMES_A_SECOND = 20
BURST = 100
_REFUSALS_BEFORE_CLOSING = 1000


class Flooding(Exception):
    """The client has not slowed down on being told to."""


class FloodGate:
    def __init__(self) -> None:
        self._credit, self._counted_at, self._refused = float(BURST), time.monotonic(), 0

    def admit(self, size: int) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        self._credit = min(BURST, self._credit + (now - self._counted_at) * FRAMES_A_SECOND)
        self._counted_at = now
        if self._credit == BURST:
            self._refused = 0
        cost = FRAMES_A_SECOND if size > settings.MAX_BODY_BYTES else 1
        if self._credit >= cost:
            self._credit -= cost
            return
        self._refused += cost
        if self._refused > _REFUSALS_BEFORE_CLOSING:
            raise Flooding
        detail = ngettext(
            "A socket may send %(count)s frame a second. Slow down.",
            "A socket may send %(count)s frames a second. Slow down.",
            FRAMES_A_SECOND,
        )
        raise RateLimited(detail % {"count": FRAMES_A_SECOND})


def read_language(scope: dict[str, Any]) -> str:
    """The language that a page would be in, for connections that pass no middleware."""
    headers, request = dict(scope["headers"]), HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return get_language_from_request(request)


def read_frame(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Invalid(gettext("Send JSON in text frames, not binary ones."))
    if len(text) > settings.MAX_BODY_BYTES:
        detail = gettext("A frame may be at most %(size)s KB.")
        raise TooLarge(detail % {"size": settings.MAX_BODY_BYTES // 1024})
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        raise Invalid(gettext('A frame is a JSON object with a "type".'))
    return frame


def read_ping_id(frame: dict[str, Any]) -> int | str:
    if type(ping_id := frame.get("id")) in (int, str):
        return ping_id  # type: ignore[return-value]
    detail = gettext('A %(type)s needs an "id": a whole number or a string.')
    raise Invalid(detail % {"type": frame["type"]})
