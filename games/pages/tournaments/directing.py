"""A director's pages."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import signed_in
from games.actions.in_person.lists import take_list
from games.actions.tournaments import directing
from games.actions.tournaments.create import create_tournament, unsaved_tournament
from games.errors import Problem
from games.models import Stage, Table, Tournament
from games.models.tournament import MAX_TEXT
from games.pages.clubs.access import organised_club
from games.pages.lists import list_page
from games.pages.table_forms import new_nonce, show_problem
from games.pages.tournaments.forms import DetailsForm, NewTournamentForm
from games.pages.tournaments.terms import length_in_words
from games.queries.tournaments import LoadedTournament
from games.serializers.wording import ordinal

View = Callable[..., HttpResponse]


def _for_its_director(view: View) -> View:
    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **rest: Any) -> HttpResponse:
        try:
            tournament = directing.load_as_director(tournament_id, signed_in(request), lock=False)
        except Problem:
            raise Http404 from None
        return view(request, tournament, **rest)

    return guarded


@login_required
@never_cache
def new_tournament(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NewTournamentForm(request.POST or None, initial={"time_zone": user.zone.key})
    club = organised_club(request, request.GET["club"]) if "club" in request.GET else None
    if club:
        form.set_club(club)
    if form.is_valid():
        # A double click sends the same nonce and terms twice, and makes one tournament.
        key = sha256(f"{form.cleaned_data['nonce'] or new_nonce()} {form.terms()}".encode())
        try:
            return redirect(create_tournament(user, form.terms(), timezone.now(), key.hexdigest()))
        except Problem as problem:
            show_problem(form, problem)
    more = [field for field in form.visible_fields() if field.name not in form.FIRST]
    context = {"form": form, "more": more, "is_more_wrong": any(field.errors for field in more)}
    return render(request, "tournaments/new.html", {**context, "club": club})


def length(request: HttpRequest) -> HttpResponse:
    """The estimated length, which the form shows as it is filled in."""
    form, words = NewTournamentForm({**request.GET.dict(), "name": "-", "starts_at": ""}), ""
    if form.is_valid():
        try:
            words = length_in_words(
                unsaved_tournament(form.terms()), form.cleaned_data["entrants"] or 2
            )
        except Problem as problem:
            words = problem.detail
    return HttpResponse(words, content_type="text/plain; charset=utf-8")


@_for_its_director
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = signed_in(request)
    initial = {name: getattr(tournament, name, None) for name in DetailsForm.base_fields}
    form = DetailsForm(request.POST or None, initial=initial | {"time_zone": user.zone.key})
    if tournament.status != Stage.OPEN:
        del form.fields["starts_at"], form.fields["time_zone"]
    if form.is_valid():
        try:
            return redirect(
                directing.edit(tournament.id, user, timezone.now(), **form.cleaned_data)
            )
        except Problem as problem:
            show_problem(form, problem)
    loaded = LoadedTournament(tournament)
    entrants = loaded.entrants(set(loaded.field.entrants) - loaded.field.disqualified)
    context = {
        "tournament": tournament,
        "form": form,
        "round": len(loaded.rounds),
        "players": sorted(each.player.username for each in entrants.values()),
    }
    return render(request, "tournaments/desk.html", context)


@_for_its_director
def invite(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = "in_person/list.html" if tournament.in_person else "tournaments/invite.html"
    return list_page(request, take_list, tournament, page, tournament=tournament)


@_for_its_director
def correct(request: HttpRequest, tournament: Tournament, match_id: str) -> HttpResponse:
    with_result = Table.objects.filter(round__tournament=tournament, places__isnull=False)
    table = get_object_or_404(with_result, match=match_id if match_id.isalnum() else "")
    players = User.objects.in_bulk(table.players)
    names = [players[each].username for each in table.players]
    choices = [*((n, ordinal(n)) for n in range(1, len(names) + 1)), (0, gettext("No-show"))]
    form = forms.Form(request.POST or None)
    for seat, (name, place) in enumerate(zip(names, table.places or (), strict=True)):
        form.fields[f"seat{seat}"] = forms.TypedChoiceField(
            label=name, choices=choices, coerce=int, initial=place or 0
        )
    why = gettext("Reason, for the log")
    form.fields["reason"] = forms.CharField(label=why, max_length=MAX_TEXT, required=False)
    if form.is_valid():
        data, user = form.cleaned_data, signed_in(request)
        places = {name: data[f"seat{seat}"] or None for seat, name in enumerate(names)}
        try:
            directing.correct(tournament.id, user, timezone.now(), match_id, places, data["reason"])
            return redirect(f"{tournament.get_absolute_url()}?tab=pairings")
        except Problem as problem:
            show_problem(form, problem)
    context = {"tournament": tournament, "table": table, "form": form}
    return render(request, "tournaments/correct.html", context)
