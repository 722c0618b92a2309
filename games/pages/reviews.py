"""The review of a finished match, and a player's trend in Speedy Ants."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.antsy.rules.ruleset import RULESETS
from games.antsy.serializers.review import review_json, trend_json
from games.antsy.serializers.state import ruleset_json
from games.errors import MatchNotFinished, NotFound
from games.queries.history import history
from games.queries.match import LoadedMatch
from games.queries.reviews import reviewable
from games.serializers.match import match_json, turn_json
from games.speedy_ants.pages import charts


@never_cache
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        loaded = reviewable(match_id)
    except NotFound:
        raise Http404 from None
    except MatchNotFinished as refusal:
        context = {"match_id": match_id, "detail": refusal.detail}
        return render(request, "games/no_review.html", context, status=refusal.status)
    return (_race if loaded.match.is_live else _antsy)(request, loaded)


@login_required
@never_cache
def race_trend(request: HttpRequest) -> HttpResponse:
    kind = {name: name in request.GET for name in ("practice", "typing")}
    trend = trend_json(signed_in(request), **kind)
    matches = charts.dated(trend["matches"])
    context = {
        **kind,
        "overall": trend["overall"],
        "sizes": charts.size_rows(trend["by_size"]),
        "matches": matches[::-1],
        "speed": charts.speed_trend(matches),
        "accuracy": charts.accuracy_trend(matches),
    }
    return render(request, "speedy_ants/trend.html", context)


def _antsy(request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
    get_token(request)  # sets the cookie that scripts read
    match = loaded.match
    page = {
        "match": match_json(loaded, request.user.pk),
        "history": [turn_json(turn) for turn in history(match)],
        "review": review_json(loaded),
        "ruleset": ruleset_json(RULESETS[match.ruleset]),
        "may_ask": request.user.is_authenticated,
        "links": {
            "match": match.get_absolute_url(),
            "sign_in": f"{reverse('account_login')}?{urlencode({'next': request.path})}",
        },
    }
    return render(request, "antsy/review.html", {"page": page})


def _race(request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
    players: list[dict[str, Any]] = review_json(loaded)["players"]
    for player in players:
        seat = loaded.seat_numbered(player["seat"])
        player |= {"user": seat.user, "place": seat.place}
    placed = sorted(players, key=lambda player: player["place"] or 0)
    yours = loaded.number_of(request.user.pk)
    wanted = request.GET.get("seat", str(yours))
    shown = next((player for player in players if str(player["seat"]) == wanted), placed[0])
    kind = {"practice": len(players) == 1, "typing": loaded.match.options["typing"]}
    context = {
        "match": loaded.match,
        "players": placed,
        "shown": shown,
        "sizes": charts.size_rows(shown["by_size"]),
        "rounds": charts.by_round(shown, players),
        "practice": kind["practice"],
        "is_player": yours is not None,
        "trend_query": "&".join(name for name, is_so in kind.items() if is_so),
    }
    return render(request, "speedy_ants/review.html", context)
