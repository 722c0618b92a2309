"""What every form that opens a table shares."""

import re
import secrets
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.guests import MAX_NICKNAME
from accounts.models import User
from accounts.proof import proof_field
from accounts.requests import signed_in, viewer
from games.actions.matches.create import MAX_RATING, NewMatch, create_match
from games.actions.players.guests import admit_guest
from games.core.game_type import Option
from games.errors import Invalid, Problem
from games.models import Club

BOT_LABELS = {
    "easy": (gettext_lazy("Easy"), gettext_lazy("Easy bot")),
    "medium": (gettext_lazy("Medium"), gettext_lazy("Medium bot")),
    "hard": (gettext_lazy("Hard"), gettext_lazy("Hard bot")),
}


def new_nonce() -> str:
    return secrets.token_urlsafe(12)


def nonce_field() -> forms.Field:
    return forms.CharField(widget=forms.HiddenInput, initial=new_nonce, required=False)


class NicknameForm(forms.Form):
    """Lets a visitor with no account in, as a guest."""

    nonce = nonce_field()
    proof = proof_field()
    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        help_text=gettext_lazy("That is all you need. Sign up later, and your matches stay yours."),
        widget=forms.TextInput(attrs={"maxlength": MAX_NICKNAME, "autocomplete": "nickname"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"nickname": request.GET.get("nickname")})
        self.request = request
        if viewer(request):
            del self.fields["nickname"], self.fields["proof"]

    def player(self) -> User:
        sent = self.cleaned_data
        return viewer(self.request) or admit_guest(self.request, sent["nickname"], sent["proof"])


def invite_field() -> forms.Field:
    return forms.CharField(
        label=gettext_lazy("Invite by name"),
        required=False,
        max_length=200,
        help_text=gettext_lazy(
            "Optional. Separate names with commas. You also get a link to send."
        ),
        widget=forms.TextInput(attrs={"autocapitalize": "none", "autocomplete": "off"}),
    )


def number_field(label: Any, numbers: range, initial: int) -> forms.Field:
    choices = [(n, n or gettext_lazy("None")) for n in numbers]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect
    )


def menu_field(option: Option) -> forms.Field:
    assert option.menu
    return forms.TypedChoiceField(
        label=gettext_lazy(option.menu.label),
        help_text=gettext_lazy(option.menu.help_text),
        choices=[(value, gettext_lazy(label)) for value, label in option.menu.choices.items()],
        initial=option.default,
        empty_value=str(option.default),
        required=False,
        widget=forms.RadioSelect,
    )


def rating_field(label: Any) -> forms.Field:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=MAX_RATING)


def good_record_field() -> forms.Field:
    return forms.BooleanField(
        label=gettext_lazy("Only players who finish"),
        required=False,
        help_text=gettext_lazy("One time-out in five matches is allowed. Newcomers are welcome."),
    )


def names_in(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)


def open_from_page(request: HttpRequest, terms: NewMatch, club: Club | None = None) -> HttpResponse:
    if club:
        terms = replace(terms, club=club.id, private=False)
    # A double click sends the same nonce and terms twice, and makes one table.
    nonce = request.POST.get("nonce") or new_nonce()
    key = sha256(f"{nonce} {terms}".encode()).hexdigest()
    return redirect(create_match(signed_in(request), terms, timezone.now(), key).match)


def show_problem(form: forms.Form, problem: Problem) -> None:
    field = next(iter(problem.fields), None) if isinstance(problem, Invalid) else None
    is_shown = field is not None and field in form.fields and not form[field].is_hidden
    form.add_error(field if is_shown else None, problem.detail)
