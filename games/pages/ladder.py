"""The bots' ladder."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import viewer
from games.core.registry import GAMES
from games.pages.sharing import share_link
from games.queries.presence import ladder


@never_cache
def bot_ladder(request: HttpRequest) -> HttpResponse:
    user, now = viewer(request), timezone.now()
    games = [game for game in GAMES.values() if not game.is_live]
    context = {
        "ladders": [(game, ladder(game.name, user, now)) for game in games],
        "is_held": settings.LADDER_SECONDS > 0,
        "site": share_link(request, "/").rstrip("/"),
    }
    return render(request, "games/ladder.html", context)
