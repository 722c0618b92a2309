from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.core.game_type import Json
from games.core.registry import GAMES
from games.errors import MatchNotFinished, NotFound
from games.models import Match
from games.pages.public.cards import match_card, use_card
from games.pages.sharing import qr_response, share_link
from games.queries.match import (
    LoadedMatch,
    load_for_review,
    load_visible_match,
    require_match_in_sight,
)
from games.queries.strangers import is_run_for
from games.serializers.encoding import time_json
from games.serializers.match import match_json


@never_cache
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    """Only the first snapshot comes with the page, which then plays through the API."""
    loaded = _loaded(request, match_id)
    use_card(request, match_card(loaded))
    game = loaded.match.game_type
    own = game.page_data(loaded.match)
    get_token(request)  # sets the cookie that scripts read
    and_back = urlencode({"next": request.path})
    page: dict[str, Any] = {
        "match": match_json(loaded, request.user.pk),
        **own,
        "user_id": request.user.pk,
        "tournament": _tournament_json(loaded.match, viewer(request)),
        "now": time_json(timezone.now()),
        "links": {
            "share": share_link(request, loaded.match.get_absolute_url()),
            "qr_code": reverse("qr_code", args=[match_id]),
            "lobby": reverse("lobby"),
            "rules": reverse(f"{game.name}:rules"),
            "next": reverse("next_match"),
            "dashboard": reverse("dashboard"),
            "sign_in": f"{reverse('account_login')}?{and_back}",
            "sign_up": f"{reverse('account_signup')}?{and_back}",
            **own.get("links", {}),
        },
    }
    return render(request, f"{game.name}/match.html", {"page": page, "game": game})


@never_cache
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        require_match_in_sight(match_id, viewer(request))
        loaded = load_for_review(match_id)
    except NotFound:
        raise Http404 from None
    except MatchNotFinished as refusal:
        context = {"match_id": match_id, "detail": refusal.detail}
        return render(request, "games/no_review.html", context, status=refusal.status)
    use_card(request, match_card(loaded))
    if page := loaded.match.game_type.review_page(request, loaded):
        return page
    raise Http404


@never_cache
def qr_code(request: HttpRequest, match_id: str) -> HttpResponse:
    return qr_response(share_link(request, _loaded(request, match_id).match.get_absolute_url()))


def _tournament_json(match: Match, user: User | None) -> dict[str, Any] | None:
    if match.tournament is None:
        return None
    ends_at = time_json(match.table.round.ends_at)
    path = match.tournament.get_absolute_url()
    name = match.tournament.name if is_run_for(match.tournament, user) else gettext("Tournament")
    return {"name": name, "path": path, "round_ends_at": ends_at}


def _loaded(request: HttpRequest, match_id: str) -> LoadedMatch:
    try:
        return load_visible_match(match_id, request.user.pk)
    except NotFound:
        raise Http404 from None


def tutorial_page(request: HttpRequest, game: str, page: Json, *, leave: str) -> HttpResponse:
    """A match page with no match. It needs no account, and the browser keeps the progress."""
    get_token(request)  # sets the cookie that scripts read
    names = {"rules": f"{game}:rules", "leave": leave, "sign_in": "account_login"}
    page |= {"user_id": request.user.pk, "links": {k: reverse(v) for k, v in names.items()}}
    return render(request, f"{game}/learn.html", {"page": page, "game": GAMES[game]})
