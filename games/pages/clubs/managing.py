"""The pages of a club's organisers."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.pages.clubs.access import organised_club


@login_required
@never_cache
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    return render(request, "clubs/manage.html", {"club": organised_club(request, club_id)})
