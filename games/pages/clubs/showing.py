"""The list of clubs, and a club's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.requests import viewer
from games.models.club import ORGANISING
from games.pages.clubs.access import visible_club
from games.queries.club_access import role_in


@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    shown, user = visible_club(request, club_id), viewer(request)
    role = role_in(shown.id, user)
    context = {
        "club": shown,
        "role": role,
        "is_organiser": role in ORGANISING,
    }
    return render(request, "clubs/club.html", context)
