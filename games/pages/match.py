from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from games.antsy.rules.ruleset import RULESETS
from games.antsy.serializers.state import ruleset_json
from games.errors import NotFound
from games.models import Match
from games.pages.sharing import qr_response, share_link
from games.queries.match import LoadedMatch, load_match
from games.serializers.match import match_json, time_json
from games.speedy_ants.rules.cards import COLOURS
from games.speedy_ants.rules.position import PRACTICE_ANTS
from games.speedy_ants.rules.practice import MISTAKE_MS

_RACE_RULES = {"colours": COLOURS, "practice_ants": PRACTICE_ANTS, "mistake_ms": MISTAKE_MS}


@never_cache
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    """Only the first snapshot comes with the page, which then plays through the API."""
    loaded = _loaded(match_id)
    is_live = loaded.match.is_live
    get_token(request)  # sets the cookie that scripts read
    and_back = urlencode({"next": request.path})
    page: dict[str, Any] = {
        "match": match_json(loaded, request.user.pk),
        "ruleset": _RACE_RULES if is_live else ruleset_json(RULESETS[loaded.match.ruleset]),
        "user_id": request.user.pk,
        "tournament": _event_json(loaded.match),
        "now": time_json(timezone.now()),
        "links": {
            "share": share_link(request, loaded.match.get_absolute_url()),
            "qr_code": reverse("qr_code", args=[match_id]),
            "lobby": reverse("speedy_ants" if is_live else "lobby"),
            "rules": reverse("race_rules" if is_live else "rules"),
            "bots": reverse("play_bot"),
            "next": reverse("next_match"),
            "dashboard": reverse("dashboard"),
            "sign_in": f"{reverse('account_login')}?{and_back}",
            "sign_up": f"{reverse('account_signup')}?{and_back}",
        },
    }
    return render(
        request, "speedy_ants/match.html" if is_live else "antsy/match.html", {"page": page}
    )


@never_cache
def qr_code(request: HttpRequest, match_id: str) -> HttpResponse:
    return qr_response(share_link(request, _loaded(match_id).match.get_absolute_url()))


def _event_json(match: Match) -> dict[str, Any] | None:
    if match.tournament is None:
        return None
    ends_at = time_json(match.table.round.ends_at)
    path = match.tournament.get_absolute_url()
    return {"name": match.tournament.name, "path": path, "round_ends_at": ends_at}


def _loaded(match_id: str) -> LoadedMatch:
    try:
        return load_match(match_id)
    except NotFound:
        raise Http404 from None
