"""Finding the club that a page is about. Whoever may not see the page gets a 404."""

from django.http import Http404, HttpRequest

from accounts.requests import signed_in, viewer
from games.errors import Problem
from games.models import Club
from games.queries.club_access import load_as_organiser, load_club


def visible_club(request: HttpRequest, club_id: str) -> Club:
    try:
        return load_club(club_id, viewer(request))
    except Problem:
        raise Http404 from None


def club_in_query(request: HttpRequest) -> Club | None:
    """For the forms that can make something for a club, named as `?club=`."""
    return visible_club(request, request.GET["club"]) if "club" in request.GET else None


def organised_club(request: HttpRequest, club_id: str) -> Club:
    try:
        return load_as_organiser(club_id, signed_in(request))
    except Problem:
        raise Http404 from None
