"""Keeps outsiders from every route under a private club's match or tournament."""

from rest_framework.request import Request

from accounts.requests import viewer
from games.queries.match import require_match_in_sight
from games.queries.tournaments import load_visible


def check_sight(request: Request) -> None:
    """It runs before the view reads any input, so no answer differs from that for an unknown id."""
    found = request.resolver_match
    assert found is not None
    if found.route.startswith("api/v1/matches/<str:id>"):
        require_match_in_sight(found.kwargs["id"], viewer(request))
    elif found.route.startswith("api/v1/tournaments/<str:id>"):
        load_visible(found.kwargs["id"], viewer(request))
