"""Programs' turns that arrive together, answered together: one look at tokens, one exchange for
rate limits and one commit, with no pass through Django's handler.

It gives only the 201 that `Turns.post` would. Any other request is left to that, unchanged.
"""

import logging
import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from io import BytesIO
from typing import Annotated, Any, NamedTuple

import msgspec
from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseError
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.locale import LocaleMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils import timezone, translation

from accounts.requests import network_around
from accounts.tokens import bearer_secret, digest
from games.actions import limits
from games.actions.players.access import personal_accesses
from games.actions.turn_based.turns import SentTurn, play_turns
from games.api.base import COUNTED, flooding
from games.api.inputs import MAX_STEPS
from games.api.turns import Turns
from games.models.match import ID_PATTERN
from games.serializers.match import match_text

logger = logging.getLogger(__name__)

Environ = dict[str, Any]
Headers = list[tuple[bytes, bytes]]
Answer = tuple[Headers, bytes]

_ROUTE = re.compile(f"/api/v1/matches/({ID_PATTERN})/turns/?")
_DECIDE_HEADERS = ("wsgi.url_scheme", "HTTP_HOST", "HTTP_ORIGIN", "HTTP_ACCEPT_LANGUAGE")
_Plain = str | int | bool | None


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    """Narrower than `inputs.PlayTurn`."""

    turn: int
    steps: Annotated[
        list[dict[str, _Plain | dict[str, _Plain]]],
        msgspec.Meta(min_length=1, max_length=MAX_STEPS),
    ]


_decode = msgspec.json.Decoder(_Body).decode


class TurnRequest(NamedTuple):
    environ: Environ
    match_id: str
    digest: str
    network: str
    body: _Body
    headers: Headers  # of its answer


def read_turn(environ: Environ) -> TurnRequest | None:
    """None unless it is a well-formed turn, with a token and no cookie."""
    route = environ["REQUEST_METHOD"] == "POST" and _ROUTE.fullmatch(environ["PATH_INFO"])
    if not route or "HTTP_COOKIE" in environ or environ.get("CONTENT_TYPE") != "application/json":
        return None
    secret = bearer_secret(environ.get("HTTP_AUTHORIZATION", ""))
    network = network_around(environ["REMOTE_ADDR"])
    headers = _usual_headers(*map(environ.get, _DECIDE_HEADERS))
    if not secret or not headers or network in flooding:
        return None
    try:
        body = _decode(environ["wsgi.input"].getvalue())
    except ValueError:
        return None
    return TurnRequest(environ, route[1], digest(secret), network, body, headers)


def answer_turns(requests: Sequence[TurnRequest]) -> list[Answer | None]:
    """None where a turn is left to the usual route, which also reports whatever fails here."""
    answers: list[Answer | None] = [None] * len(requests)
    translation.activate(settings.LANGUAGE_CODE)
    try:
        admitted = _admit(requests, now := timezone.now())
        played = play_turns([sent for _, sent, _ in admitted], now) if admitted else []
        for (index, sent, quota), loaded in zip(admitted, played, strict=True):
            if loaded:
                body = match_text(loaded, sent.user_id).encode()
                own = {**(quota.headers if quota else {}), "Content-Length": len(body)}
                answers[index] = requests[index].headers + _encoded(own), body
    except DatabaseError:
        pass
    except Exception:
        logger.exception("A batch of turns failed, so each is tried alone.")
    return answers


def _admit(
    requests: Sequence[TurnRequest], now: datetime
) -> list[tuple[int, SentTurn, limits.Quota | None]]:
    """Those whose token may play and is within its limits, each with its place among them all."""
    accesses = personal_accesses([request.digest for request in requests], now)
    callers: dict[int, int] = {}
    uses: list[limits.Use] = []
    for index, request in enumerate(requests):
        if (access := accesses.get(request.digest)) and Turns.scope in access.scopes:
            callers[index] = access.user.pk
            uses.append((limits.ADDRESS_REQUESTS, request.network))
            uses.append((limits.ACCOUNT_REQUESTS, access.user.pk))
    taken = zip(uses, limits.take_together(uses, now) if uses else [], strict=True)
    admitted = []
    for index, user_id in callers.items():
        environ, match_id, _, _, body, _ = requests[index]
        environ[COUNTED] = counted = dict([next(taken), next(taken)])
        quota = min(filter(None, counted.values()), key=lambda each: each.left, default=None)
        if quota is None or quota.left >= 0:
            admitted.append((index, SentTurn(match_id, user_id, body.turn, body.steps), quota))
    return admitted


@lru_cache(maxsize=64)
def _usual_headers(*deciding: str | None) -> Headers | None:
    """What the view and the middleware add. None for a wrong host, or another language."""
    sent = {name: value for name, value in zip(_DECIDE_HEADERS, deciding, strict=True) if value}
    request = WSGIRequest(
        {"REQUEST_METHOD": "POST", "PATH_INFO": "/api/", "wsgi.input": BytesIO(), **sent}
    )
    own = {"Cache-Control": "no-store", "Allow": "GET, POST, HEAD, OPTIONS"}
    view: Any = lambda _: HttpResponse(content_type="application/json", headers=own)  # noqa: E731
    for layer in (XFrameOptionsMiddleware, LocaleMiddleware, CorsMiddleware, SecurityMiddleware):
        view = layer(view)
    with translation.override(None):
        try:
            if "HTTP_HOST" not in sent or not request.get_host():
                return None
        except DisallowedHost:
            return None
        response = view(request)
    is_usual = response.get("Content-Language") == settings.LANGUAGE_CODE
    return _encoded(dict(response.items())) if is_usual else None


def _encoded(headers: dict[str, Any]) -> Headers:
    return [(name.lower().encode(), str(value).encode()) for name, value in headers.items()]
