"""The site's logo, and the pictures of boards that go with shared links."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from accounts.requests import network_of
from games.actions.limits import Limit
from games.core.drawing import data_url, draw
from games.core.registry import GAMES
from games.errors import NotFound
from games.outbound.jobs import release_connection
from games.outbound.thinking import ThinkingFailed, in_spare_time, think
from games.queries.match import LoadedMatch, load_visible_match
from venue.identity import identity, stored_picture

State = Mapping[str, Any] | None

MOST_KEPT = 64
FOR_AN_ADDRESS, FOR_ALL = Limit("pictures", 30, 60, ""), Limit("all-pictures", 120, 60, "")
_kept: OrderedDict[bytes, bytes] = OrderedDict()  # the oldest first
_drawing = threading.Lock()
_threads = threading.BoundedSemaphore(2)  # one draws and one waits


@require_safe
def logo(request: HttpRequest, name: str) -> HttpResponse:
    if not (content := stored_picture(name)):
        raise Http404
    is_current = request.GET.get("v") == identity().logo_version
    caching = "max-age=31536000, immutable" if is_current else "no-cache"
    return HttpResponse(content, content_type="image/png", headers={"Cache-Control": caching})


@require_safe
def of_game(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return picture_response(request, game, None)


@require_safe
def of_match(request: HttpRequest, match_id: str) -> HttpResponse:
    """As a signed-out spectator sees it, whoever asks."""
    try:
        loaded = load_visible_match(match_id, None)
    except NotFound:
        raise Http404 from None
    if loaded.position is None or not is_public(loaded):
        raise Http404
    state = loaded.match.game_type.public_view(loaded.position, is_over=loaded.match.is_over)
    return picture_response(request, loaded.match.game, state)


def is_public(loaded: LoadedMatch) -> bool:
    """Others open by their link, but a chat service is shown nothing of them."""
    return not (loaded.match.private or any(seat.user.is_safe for seat in loaded.seats))


def picture_response(request: HttpRequest, game: str, state: State) -> HttpResponse:
    """Of a public `state`, or of the game in general. A busy site gives its icon instead."""
    key = sha256(repr((game, state, identity().logo_version)).encode()).digest()
    if content := _kept.get(key) or _draw_if_free(request, key, game, state):
        headers = {"Cache-Control": "max-age=300", "X-Robots-Tag": "noindex"}
        return HttpResponse(content, content_type="image/png", headers=headers)
    add_never_cache_headers(response := redirect(identity().icon_512_url))
    return response


def _draw_if_free(request: HttpRequest, key: bytes, game: str, state: State) -> bytes | None:
    # In this order, so that one address cannot use up everybody's allowance.
    for limit, who in ((FOR_AN_ADDRESS, network_of(request)), (FOR_ALL, "")):
        if (quota := limit.take(who, timezone.now())) and quota.left < 0:
            return None
    if not _threads.acquire(blocking=False):
        return None
    try:
        release_connection()
        with _drawing, in_spare_time(), suppress(ThinkingFailed):
            if key not in _kept:
                _kept[key] = think(draw, _svg(game, state))
            if len(_kept) > MOST_KEPT:
                _kept.popitem(last=False)
        return _kept.get(key)
    finally:
        _threads.release()


def _svg(game: str, state: State) -> str:
    own = stored_picture("logo")
    context = {"game": game, "state": state, "logo": own and data_url(own)}
    return render_to_string("venue/preview.svg", context)
