"""Leaderboards, and the chart of a player's rating."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.core.registry import game_choices
from games.pages.charts import chart, date_ticks
from games.queries.ratings import ACTIVE_WITHIN, rating_history, ratings_of
from games.serializers.ratings import LEADERS_SHOWN, leaders_json, listing_json

_POINTS_DRAWN = 200
_LEADERS_AT_FIRST = 20  # so that a phone reaches the next game's


@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    bots, user, now = "bots" in request.GET, viewer(request), timezone.now()
    ratings = ratings_of(user) if user and not (bots or user.is_guest) else {}
    own = {game: listing_json(rating, now) for game, rating in ratings.items()}
    shown = LEADERS_SHOWN if "all" in request.GET else _LEADERS_AT_FIRST
    boards = []
    for game, label in game_choices():
        found = leaders_json(game, now, bots=bots, most=min(shown + 1, LEADERS_SHOWN))
        boards.append((label, found[:shown], len(found) > shown, own.get(game)))
    context = {"boards": boards, "bots": bots, "days": ACTIVE_WITHIN.days}
    return render(request, "games/leaderboards.html", context)


def rating_chart(player: User, game: str) -> dict[str, Any] | None:
    """Plotted by match and not by date, or one evening's matches would be a vertical line."""
    latest = rating_history(player, game).order_by("-at")[:_POINTS_DRAWN]
    changes = list(latest.values_list("finished_at", "rating_before", "rating_after"))[::-1]
    if not changes:
        return None
    ratings = [changes[0][1] or 0, *(after or 0 for _, _, after in changes)]
    moments = [at for at, _, _ in (changes[0], *changes) if at]
    span = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50
    ends = {"first": ratings[0], "last": ratings[-1]}
    return {
        "plot": chart(ratings, span, str, date_ticks(moments)),
        "label": gettext("The rating went from %(first)s to %(last)s.") % ends,
    }
