"""Leaderboards, and the chart of a player's rating."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.models import Game
from games.queries.ratings import ACTIVE_WITHIN, rating_history
from games.wire.ratings import leaders_json

_POINTS_DRAWN = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 314, 10, 100


@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    bots = "bots" in request.GET
    boards = [(game.label, leaders_json(game, timezone.now(), bots=bots)) for game in Game]
    context = {"boards": boards, "bots": bots, "days": ACTIVE_WITHIN.days}
    return render(request, "games/leaderboards.html", context)


def rating_chart(player: User, game: str) -> dict[str, Any] | None:
    """One step for each match, since a club evening would otherwise be a single line."""
    latest = rating_history(player, game).order_by("-at")[:_POINTS_DRAWN]
    changes = list(latest.values_list("match__ended_at", "rating_before", "rating_after"))[::-1]
    if not changes:
        return None
    ratings = [changes[0][1] or 0, *(after or 0 for _, _, after in changes)]
    lowest, highest = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50

    def height(rating: int) -> int:
        return _BOTTOM - (rating - lowest) * (_BOTTOM - _TOP) // (highest - lowest)

    step = (_RIGHT - _LEFT) / len(changes)
    points = [f"{_LEFT + n * step:.1f},{height(rating)}" for n, rating in enumerate(ratings)]
    return {
        "line": " ".join(points),
        "area": " ".join([f"{_LEFT},{_BOTTOM}", *points, f"{_RIGHT},{_BOTTOM}"]),
        "rules": [(r, height(r)) for r in (lowest, (lowest + highest) // 2, highest)],
        "first": ratings[0],
        "last": ratings[-1],
        "from": changes[0][0],
        "to": changes[-1][0],
    }
