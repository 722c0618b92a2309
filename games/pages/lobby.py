"""Where matches are found."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.models import RelationKind
from accounts.relations import related
from accounts.requests import viewer
from games.models import Match
from games.pages.match_rows import rows
from games.pages.quick_pairing import pairings
from games.pages.table_forms import new_nonce
from games.queries.lists import (
    awaiting,
    being_played_by,
    has_seated,
    open_to,
    open_to_anyone,
    to_watch_for,
)
from games.queries.presence import online_bots

_BOTS_SHOWN = 50


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    to_watch = to_watch_for(user).order_by("-created_at")
    open_tables, followed, lists = open_to_anyone(), None, {}
    quick = pairings(user, only_quick=True) if user else []
    if user:
        followed = related(user, RelationKind.FOLLOW).order_by("username")
        offered = [row.offer.match.id for pairing in quick for row in pairing.offers]
        open_tables = open_to(user).exclude(pk__in=offered)
        to_watch = to_watch.exclude(has_seated(user))
        lists["invitations"] = Match.objects.filter(awaiting(user)).order_by("-created_at")[:50]
        lists["of_followed"] = to_watch.filter(being_played_by(followed))[:8]
        to_watch = to_watch.exclude(being_played_by(followed))
    lists |= {"open_tables": open_tables.order_by("-created_at")[:50], "to_watch": to_watch[:8]}
    context = {
        **{name: rows(matches, user) for name, matches in lists.items()},
        "bots": online_bots(user, timezone.now(), _BOTS_SHOWN),
        "followed": followed,
        "pairings": quick,
        "has_offers": any(pairing.offers for pairing in quick),
        "nonce": new_nonce(),
    }
    return render(request, "games/lobby.html", context)
