"""All that a search engine may index. Every other page says `noindex`."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.core.registry import GAMES
from games.queries.clubs import clubs_for
from games.queries.leagues import leagues_for
from games.queries.series import series_for
from games.queries.tournaments import tournaments_for
from venue.models import LegalKind

# By route, what a visitor finds in the site's own lists. No profile or match is ever indexed.
LISTS: dict[str, Callable[[None], QuerySet[Any]]] = {
    "tournament": tournaments_for,
    "club": clubs_for,
    "series": series_for,
    "league": leagues_for,
}


def listed(route: str) -> QuerySet[Any]:
    found = LISTS[route](None)
    return found.none() if settings.SAFE_MODE else found


def general_pages() -> list[str]:
    """The names of their routes."""
    if settings.SAFE_MODE:
        return ["home", *(f"{name}:rules" for name in GAMES), *LegalKind.values]
    of_games = (f"{game.name}:{page}" for game in GAMES.values() for page in game.public_pages)
    lists = ("tournaments", "clubs", "series_list", "leagues")
    return ["home", *of_games, *lists, *LegalKind.values]
