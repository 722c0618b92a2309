"""The page on which an organiser takes names."""

from typing import Any

from anyascii import anyascii
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.in_person.entrants import add_account, add_by_name
from games.actions.tournaments.entering import takes_entry
from games.errors import Problem
from games.models import EntryState, Tournament
from games.models.tournament import MAX_ENTRANT_NAME
from games.pages.in_person.access import directed_event
from games.pages.table_forms import nonce_field, show_problem
from games.queries.players import player_named


class EntrantForm(forms.Form):
    nonce = nonce_field()
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=MAX_ENTRANT_NAME,
        help_text=gettext_lazy("It needs no account. For somebody who has one, type @username."),
        widget=forms.TextInput(
            attrs={"autofocus": True, "autocomplete": "off", "autocapitalize": "words"}
        ),
    )


@login_required
@never_cache
def entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    loaded, form = directed_event(request, tournament_id), EntrantForm(request.POST or None)
    tournament = loaded.tournament
    if form.is_valid():
        try:
            _add(request, tournament, form.cleaned_data)
            return redirect("entrants", tournament.id)
        except Problem as problem:
            show_problem(form, problem)
    # Those invited by address stay hidden until they join.
    shown = tournament.entrants.filter(is_hidden=False).select_related("user")
    listed = shown.exclude(state=EntryState.WITHDRAWN, seed=None)
    rows = sorted(listed, key=lambda each: anyascii(each.player.username).lower())
    context = {
        "tournament": tournament,
        "form": form,
        "takes_entries": takes_entry(loaded, None, by_organiser=True),
        "rows": rows,
        "count": sum(each.state == EntryState.ENTERED for each in rows),
        "is_checking_in": tournament.is_checking_in(timezone.now()),
    }
    return render(request, "in_person/entrants.html", context)


def _add(request: HttpRequest, tournament: Tournament, typed: dict[str, Any]) -> None:
    user, now, name = signed_in(request), timezone.now(), typed["name"]
    if not name.startswith("@"):
        # A double tap sends the same nonce and name twice, and adds one entrant.
        key = typed["nonce"] and f"{typed['nonce']:.60} {name}"
        add_by_name(tournament.id, user, now, name, key)
        return
    add_account(tournament.id, user, now, name)
    if not tournament.entrants.filter(user=player_named(name), state=EntryState.ENTERED).exists():
        if tournament.members_only:
            messages.error(request, gettext("This is for members of the club only."))
        else:
            messages.info(request, gettext("They are invited, and join on their own phone."))
