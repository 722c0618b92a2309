"""Where matches are found."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import RelationKind
from accounts.relations import related
from accounts.requests import viewer
from games.models import Match, Status
from games.pages.match_rows import rows
from games.pages.table_forms import new_nonce
from games.queries.lists import awaiting, being_played_by, has_seated, open_to, open_to_anyone
from games.serializers.wording import span

_QUICK_PACES = [timedelta(minutes=2), timedelta(days=1), timedelta(days=3), timedelta(days=7)]


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    to_watch = Match.objects.filter(status=Status.ACTIVE, private=False).order_by("-created_at")
    open_tables, followed, lists = open_to_anyone(), None, {}
    if user:
        followed = related(user, RelationKind.FOLLOW).order_by("username")
        open_tables, to_watch = open_to(user), to_watch.exclude(has_seated(user))
        lists["invitations"] = Match.objects.filter(awaiting(user)).order_by("-created_at")[:50]
        lists["of_followed"] = to_watch.filter(being_played_by(followed))[:8]
        to_watch = to_watch.exclude(being_played_by(followed))
    lists |= {"open_tables": open_tables.order_by("-created_at")[:50], "to_watch": to_watch[:8]}
    context = {
        **{name: rows(matches, user) for name, matches in lists.items()},
        "followed": followed,
        "paces": [(int(pace.total_seconds()), span(pace)) for pace in _QUICK_PACES],
        "nonce": new_nonce(),
    }
    return render(request, "games/lobby.html", context)


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "games/home.html", {"nonce": new_nonce()})
