"""All that a search engine may index. Every other page says `noindex`."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, Q, QuerySet

from accounts.models import SafeMode
from accounts.subqueries import row_by_row
from games.core.registry import GAMES
from games.models import Entrant, Signup, Stage, Tournament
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
_FROM_AN_ENTRANT = {
    "tournament": "tournament",
    "series": "tournament__in_series__series",
    "league": "tournament__league",
}


def listed(route: str) -> QuerySet[Any]:
    """Those whose links unfurl. One that `is_personal` is kept from search engines even so."""
    found = LISTS[route](None).annotate(is_personal=_is_personal(route))
    shown: QuerySet[Any] = found.none() if settings.SAFE_MODE else found
    return shown


def _is_personal(route: str) -> Q:
    """Its page may name a child, or somebody with no account whose name a director typed in."""
    if route == "club":  # its page leaves children out, but not winners with no account
        halls = Tournament.objects.filter(in_person=True, private=False, status=Stage.FINISHED)
        typed = row_by_row(Entrant.objects.filter(tournament=OuterRef("pk"), user=None))
        return row_by_row(halls.filter(typed, club=OuterRef("pk")))
    child = Q(user__safe_mode__in=SafeMode.values)
    entrants = Entrant.objects.filter(child | Q(user=None), is_hidden=False)
    named = row_by_row(entrants.filter(**{_FROM_AN_ENTRANT[route]: OuterRef("pk")}))
    if route == "league":
        named |= row_by_row(Signup.objects.filter(child, league=OuterRef("pk")))
    return named


def general_pages() -> list[str]:
    """The names of their routes."""
    if settings.SAFE_MODE:
        return ["home", *(f"{name}:rules" for name in GAMES), *LegalKind.values]
    of_games = (f"{game.name}:{page}" for game in GAMES.values() for page in game.public_pages)
    lists = ("tournaments", "clubs", "series_list", "leagues")
    return ["home", *of_games, *lists, *LegalKind.values]
