"""The pages of a league's director."""

from hashlib import sha256

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.leagues.terms import create_league, edit_league
from games.errors import Problem
from games.pages.clubs.access import organised_club
from games.pages.leagues.forms import LeagueForm, NewLeagueForm
from games.pages.table_forms import new_nonce, show_problem
from games.queries.leagues import is_running, load_as_director


@login_required
@never_cache
def new_league(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    club = organised_club(request, request.GET["club"]) if "club" in request.GET else None
    form = NewLeagueForm(request.POST or None, club=club, initial={"time_zone": user.zone.key})
    if form.is_valid():
        # A double click sends the same nonce and terms twice, and makes one league.
        key = sha256(f"{form.cleaned_data['nonce'] or new_nonce()} {form.terms()}".encode())
        try:
            return redirect(create_league(user, form.terms(), timezone.now(), key.hexdigest()))
        except Problem as problem:
            show_problem(form, problem)
    return render(request, "leagues/new.html", {"form": form, "club": club})


@login_required
@never_cache
def desk(request: HttpRequest, league_id: str) -> HttpResponse:
    user = signed_in(request)
    try:
        league = load_as_director(league_id, user)
    except Problem:
        raise Http404 from None
    initial = LeagueForm.initial_for(league) | {"time_zone": user.zone.key}
    form = LeagueForm(request.POST or None, initial=initial)
    # A form that was opened during the season must not undo the next one's start.
    if is_running(league) or (request.POST and "starts_at" not in request.POST):
        del form.fields["starts_at"], form.fields["time_zone"]
    if form.is_valid():
        try:
            return redirect(edit_league(league.id, user, timezone.now(), **form.changes()))
        except Problem as problem:
            show_problem(form, problem)
    return render(request, "leagues/desk.html", {"league": league, "form": form})
