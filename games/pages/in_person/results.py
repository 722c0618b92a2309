"""The pages on which an organiser enters results."""

import json
from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.in_person.rounds import Places, enter_result, find_table
from games.errors import NotFound, Problem, ResultChanged
from games.models import Table
from games.pages.in_person import rows
from games.pages.in_person.access import directed_event
from games.pages.table_forms import show_problem
from games.serializers.wording import ordinal

_NO_SHOW = 0


class PlacesForm(forms.Form):
    """Its fields are named by entrant, so that places never go to whoever has the seat later."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, table: Table, names: Sequence[str]) -> None:
        super().__init__(data, initial={"seen": json.dumps(table.places)})
        self.names = {f"place{key}": name for key, name in zip(table.players, names, strict=True)}
        places = [(place, ordinal(place)) for place in range(1, len(names) + 1)]
        for seat, (field, name) in enumerate(self.names.items()):
            self.fields[field] = forms.TypedChoiceField(
                label=name,
                choices=[*places, (_NO_SHOW, gettext("No-show"))],
                coerce=int,
                initial=table.places and (table.places[seat] or _NO_SHOW),
                widget=forms.RadioSelect,
            )

    def clean_seen(self) -> Places | None:
        try:
            seen = json.loads(self.cleaned_data["seen"][:200])
            pairs = () if seen is None else zip(self.names.values(), seen, strict=True)
            return {name: int(place or 0) or None for name, place in pairs} or None
        except (ValueError, TypeError, OverflowError):
            raise forms.ValidationError(gettext("Open this table again.")) from None

    def places(self) -> Places:
        return {name: self.cleaned_data[field] or None for field, name in self.names.items()}


@login_required
@never_cache
def tables(request: HttpRequest, tournament_id: str) -> HttpResponse:
    loaded = directed_event(request, tournament_id)
    if not loaded.tournament.started_at:
        return redirect("entrants", tournament_id)
    round_ = rows.asked_round(request, loaded)
    context = {
        "tournament": loaded.tournament,
        "loaded": loaded,
        "seating": rows.seating(loaded, round_),
        "is_current": round_ in loaded.rounds[-1:] and not loaded.tournament.is_over,
        "now": timezone.now(),
    }
    return render(request, "in_person/results.html", context)


@login_required
@never_cache
def table(request: HttpRequest, tournament_id: str, round: int, table: int) -> HttpResponse:
    loaded = directed_event(request, tournament_id)
    try:
        row = find_table(loaded.tournament, round, table)
    except NotFound:
        raise Http404 from None
    entrants = loaded.entrants(row.players)
    names = [entrants[key].player.username for key in row.players]
    form = PlacesForm(request.POST or None, row, names)
    if form.is_bound and {key for key in form.data if key.startswith("place")} - set(form.names):
        again = gettext("Nothing was saved: the round was paired again, and this table changed.")
        messages.error(request, again)
        return redirect("results", tournament_id)
    has_changed = False
    if form.is_valid():
        user, seen = signed_in(request), form.cleaned_data["seen"]
        try:
            enter_result(tournament_id, user, timezone.now(), round, table, form.places(), seen)
            return _saved(request, row, len(loaded.rounds))
        except ResultChanged as problem:
            # What they chose stays, and saving again replaces the result that they are now shown.
            row.refresh_from_db()
            chosen, has_changed = request.POST.copy(), True
            chosen["seen"] = json.dumps(row.places)
            form = PlacesForm(chosen, row, names)
            form.add_error(None, problem.detail)
        except Problem as problem:
            show_problem(form, problem)
    context = {
        "tournament": loaded.tournament,
        "table": row,
        "form": form,
        "has_changed": has_changed,
        "is_past": round < len(loaded.rounds),
    }
    return render(request, "in_person/table.html", context)


def _saved(request: HttpRequest, table: Table, latest: int) -> HttpResponse:
    facts = {"table": table.number, "round": table.round.number}
    messages.success(request, gettext("Saved: round %(round)s, table %(table)s.") % facts)
    query = {"round": table.round.number} if table.round.number < latest else {}
    return redirect(reverse("results", args=[table.round.tournament_id], query=query))
