"""Profiles, and finding them."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.requests import viewer
from games.core.registry import game_choices
from games.errors import NotFound
from games.models import Match, Status, Vacation
from games.pages.match_rows import rows
from games.pages.ratings import rating_chart
from games.queries.clubs import clubs_of
from games.queries.completion import Completion
from games.queries.lists import being_played_by, has_seated, listed_for, safe_to_list
from games.queries.players import (
    players_starting,
    profile_named,
    results_of,
    shared_with,
)
from games.serializers.players import profile_json

_HISTORY_PAGE = 20


@never_cache
def find_players(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "")[:100]
    found = list(players_starting(typed, viewer(request))[:50])
    if len(found) == 1:
        return redirect(found[0])
    return render(request, "games/players.html", {"typed": typed, "found": found})


@never_cache
def player(request: HttpRequest, username: str) -> HttpResponse:
    try:
        shown, user = profile_named(username, viewer(request)), viewer(request)
    except NotFound:
        raise Http404 from None
    profile = profile_json(shown, user)
    results, is_shared = results_of(shown, user), user is not None and "shared" in request.GET
    if user and is_shared:
        results = results.filter(shared_with(user))
    ids = results.values_list("match", flat=True)
    page = Paginator(ids, _HISTORY_PAGE).get_page(request.GET.get("page"))
    history = Match.objects.filter(pk__in=list(page)).order_by("-ended_at", "id")
    if user != shown:  # only this page's, since a long history is counted from one index
        history = history.filter(
            safe_to_list(user) | has_seated(user) if user else safe_to_list(None)
        )
    playing = listed_for(user).filter(being_played_by([shown]), status=Status.ACTIVE)
    playing = playing.order_by("-created_at")[:10]
    context = {
        "player": shown,
        "relations": profile["relations"],
        "games": [
            {
                "name": game,
                "label": label,
                "rating": profile["ratings"][game],
                "listing": profile["leaderboards"][game],
                "chart": rating_chart(shown, game),
                "record": profile["records"][game],
                "head_to_head": (profile["head_to_head"] or {}).get(game),
            }
            for game, label in game_choices()
        ],
        "completion": Completion(**profile["completion"]),
        "clubs": clubs_of(shown, user),
        "vacation": Vacation.of(shown),
        "playing": rows(playing, shown, viewer=user),
        "history": rows(history, shown, viewer=user),
        "history_title": gettext("Matches with you") if is_shared else gettext("History"),
        "page": page,
        "is_shared": is_shared,
        "is_other": user is not None and user != shown,
    }
    return render(request, "games/player.html", context)
