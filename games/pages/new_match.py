"""The two ways to open a table from a page."""

import re
import secrets
from hashlib import sha256

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.create import NewMatch, create_match
from games.errors import Invalid, Problem
from games.models.match import DEFAULT_TURN_SECONDS

_HOUR, _DAY = 3600, 24 * 3600


def new_nonce() -> str:
    return secrets.token_urlsafe(12)


class NewMatchForm(forms.Form):
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_nonce, required=False)
    seats = forms.TypedChoiceField(
        label="Players, counting you",
        choices=[(n, n) for n in (2, 3, 4)],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
    )
    invite = forms.CharField(
        label="Invite by name",
        required=False,
        max_length=200,
        help_text="Optional. Separate names with commas. You also get a link to send.",
        widget=forms.TextInput(attrs={"autocapitalize": "none", "autocomplete": "off"}),
    )
    bots = forms.TypedChoiceField(
        label="Seats for bots",
        choices=[(0, "None"), (1, 1), (2, 2), (3, 3)],
        coerce=int,
        initial=0,
        widget=forms.RadioSelect,
    )
    bot_level = forms.ChoiceField(
        label="The bots",
        choices=[("easy", "Only build"), ("medium", "Fight back")],
        initial="easy",
        widget=forms.RadioSelect,
    )
    turn_seconds = forms.TypedChoiceField(
        label="Time for each turn",
        choices=[
            (600, "10 minutes"),
            (_HOUR, "1 hour"),
            (_DAY, "1 day"),
            (3 * _DAY, "3 days"),
            (7 * _DAY, "7 days"),
            (14 * _DAY, "14 days"),
            ("", "No limit"),
        ],
        coerce=int,
        empty_value=None,
        required=False,
        initial=DEFAULT_TURN_SECONDS,
    )
    private = forms.BooleanField(
        label="Keep it out of the lobby: by link or name only", required=False
    )
    first_player = forms.ChoiceField(
        label="Who starts",
        choices=[("random", "Random"), ("rulebook", "As in the rulebook")],
        initial="random",
        widget=forms.RadioSelect,
    )
    burned_ants = forms.BooleanField(
        label="I confess: I once burned ants with a magnifying glass",
        required=False,
        help_text="A lone culprit plays last. Otherwise the youngest starts.",
    )

    def wish(self) -> NewMatch:
        data = self.cleaned_data
        return NewMatch(
            seats=data["seats"],
            invite=re.findall(r"[^\s,;]+", data["invite"]),
            bots=[data["bot_level"]] * data["bots"],
            private=data["private"],
            turn_seconds=data["turn_seconds"],
            first_player=data["first_player"],
            burned_ants=data["burned_ants"],
        )


@login_required
@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    form = NewMatchForm(request.POST or None)
    if form.is_valid():
        try:
            return _open_table(request, form.wish())
        except Problem as problem:
            field = next(iter(problem.fields), None) if isinstance(problem, Invalid) else None
            form.add_error(field, problem.detail)
    return render(request, "games/new_match.html", {"form": form})


@login_required
def play_bot(request: HttpRequest) -> HttpResponse:
    # A GET arrives when the click had to go through signing in first.
    if request.method == "POST":
        try:
            return _open_table(request, NewMatch(bots=["easy"], turn_seconds=None))
        except Problem as problem:
            messages.error(request, problem.detail)
    return redirect("lobby")


def _open_table(request: HttpRequest, wish: NewMatch) -> HttpResponse:
    # A double click sends the same nonce and wish twice, and makes one table.
    nonce = request.POST.get("nonce") or new_nonce()
    key = sha256(f"{nonce} {wish}".encode()).hexdigest()
    return redirect(create_match(signed_in(request), wish, timezone.now(), key).match)
