"""The pages of those who run a series."""

from datetime import date
from hashlib import sha256
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.series import dates, settings
from games.errors import Problem
from games.models import Series
from games.pages.clubs.access import organised_club
from games.pages.series.forms import EditSeriesForm, MoveForm, NewSeriesForm
from games.pages.table_forms import new_nonce, show_problem
from games.queries.series import load_date


@login_required
@never_cache
def new_series(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    club = organised_club(request, request.GET["club"]) if "club" in request.GET else None
    form = NewSeriesForm(request.POST or None, initial={"time_zone": user.zone.key})
    if club:
        form.set_club(club)
    if form.is_valid():
        # A double click sends the same nonce and terms twice, and makes one series.
        terms = form.series_terms()
        key = sha256(f"{form.cleaned_data['nonce'] or new_nonce()} {terms}".encode())
        try:
            return redirect(settings.create_series(user, terms, timezone.now(), key.hexdigest()))
        except Problem as problem:
            show_problem(form, problem)
    return render(request, "series/new.html", {"club": club, **_form_context(form)})


@login_required
@never_cache
def edit(request: HttpRequest, series_id: str) -> HttpResponse:
    series, now = _own(request, series_id), timezone.now()
    form = EditSeriesForm(request.POST or None, series, now)
    if form.is_valid():
        try:
            user = signed_in(request)
            return redirect(settings.edit_series(series.id, user, now, **form.changes()))
        except Problem as problem:
            show_problem(form, problem)
    return render(request, "series/edit.html", {"series": series, **_form_context(form)})


@login_required
@never_cache
def one_date(request: HttpRequest, series_id: str, day: str) -> HttpResponse:
    series, now = _own(request, series_id), timezone.now()
    try:
        found = load_date(series, date.fromisoformat(day), now)
    except (Problem, ValueError):
        raise Http404 from None
    form = MoveForm(request.POST or None, series.zone, found.starts_at)
    if form.is_valid():
        try:
            start = form.cleaned_data["starts_at"]
            return redirect(dates.move(series.id, signed_in(request), now, found.date, start))
        except Problem as problem:
            show_problem(form, problem)
    may_restore = (found.is_off or found.is_moved) and found.usual_start > now
    context = {"series": series, "found": found, "form": form, "may_restore": may_restore}
    return render(request, "series/date.html", context)


def _own(request: HttpRequest, series_id: str) -> Series:
    try:
        return settings.load_to_run(series_id, signed_in(request), lock=False)
    except Problem:
        raise Http404 from None


def _form_context(form: NewSeriesForm) -> dict[str, Any]:
    more = [field for field in form.visible_fields() if field.name not in form.FIRST]
    return {"form": form, "more": more, "is_more_wrong": any(field.errors for field in more)}
