"""The review of a finished race, and a player's trend."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.queries.match import LoadedMatch
from games.speedy_ants.pages import charts
from games.speedy_ants.serializers.review import review_json, trend_json


def review_page(request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
    players: list[dict[str, Any]] = [dict(each) for each in review_json(loaded)["players"]]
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


@login_required
@never_cache
def trend_page(request: HttpRequest) -> HttpResponse:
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
