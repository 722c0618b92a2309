"""The ways into a Speedy Ants match. A visitor needs only a nickname."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.actions.live.quick_play import join_queue
from games.actions.matches.create import NewMatch
from games.errors import Problem
from games.pages import table_forms
from games.pages.clubs.access import club_in_query
from games.speedy_ants import NAME
from games.speedy_ants.actions import start_practice
from games.speedy_ants.bots import ABILITIES
from games.speedy_ants.game import GAME
from games.speedy_ants.queries import personal_bests
from games.speedy_ants.rules.position import PRACTICE_ANTS
from games.speedy_ants.rules.race import DEFAULT_PAUSE_MS
from games.speedy_ants.rules.table import PLAYERS, Count


def _pauses() -> list[tuple[int, str]]:
    label = gettext("%(seconds)s s")
    return [(ms, label % {"seconds": ms // 1000}) for ms in (1000, DEFAULT_PAUSE_MS, 4000, 8000)]


class LobbyForm(table_forms.NicknameForm):
    way = forms.ChoiceField(choices=[(way, way) for way in ("quick", "practice", *ABILITIES)])
    typing = forms.BooleanField(
        label=gettext_lazy("Let me type the number, against bots and in practice"),
        required=False,
        help_text=gettext_lazy(
            "Made for screen readers. Not in quick play. Typed practice has its own bests."
        ),
    )


class NewRaceForm(table_forms.NicknameForm):
    seats = table_forms.number_field(
        gettext_lazy("Seats. You can start with fewer players"), PLAYERS, PLAYERS[-1]
    )
    invite = table_forms.invite_field()
    count = forms.ChoiceField(
        label=gettext_lazy("Whose ants count in the sum"),
        choices=[
            (Count.TABLE.value, gettext_lazy("Everyone's")),
            (Count.OWN.value, gettext_lazy("Only your own")),
        ],
        initial=Count.TABLE.value,
        widget=forms.RadioSelect,
    )
    pause_ms = forms.TypedChoiceField(
        label=gettext_lazy("Pause between ants"),
        choices=_pauses,
        coerce=int,
        initial=DEFAULT_PAUSE_MS,
        widget=forms.RadioSelect,
    )
    typing = forms.BooleanField(
        label=gettext_lazy("Allow typing the number"),
        required=False,
        help_text=gettext_lazy("A player with a screen reader needs this."),
    )
    rated = forms.BooleanField(
        label=gettext_lazy("Rated"),
        required=False,
        help_text=gettext_lazy("Needs everyone's ants, a pause of 2 s and no typing."),
    )
    listed = forms.BooleanField(
        label=gettext_lazy("List it in the lobby, for anyone to join"), required=False
    )
    needs_good_record = table_forms.good_record_field()

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if not (user := viewer(request)) or user.is_guest:
            del self.fields["invite"], self.fields["rated"]

    def terms(self) -> NewMatch:
        data = self.cleaned_data
        return NewMatch(
            NAME,
            seats=data["seats"],
            invite=table_forms.names_in(data.get("invite", "")),
            rated=data.get("rated", False),
            private=not data["listed"],
            needs_good_record=data["needs_good_record"],
            options={name: data[name] for name in GAME.options},
        )


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    if request.POST.get("way") == "friends":
        return redirect(
            reverse("speedy_ants:new_match", query={"nickname": request.POST.get("nickname", "")})
        )
    form = LobbyForm(request)
    if form.is_valid():
        try:
            return _enter(request, form.player(), form.cleaned_data)
        except Problem as problem:
            table_forms.show_problem(form, problem)
    user = viewer(request)
    bests = [personal_bests(user, typing=typing) for typing in (False, True)] if user else []
    levels = [(level, *table_forms.BOT_LABELS[level]) for level in ABILITIES]
    context = {"form": form, "levels": levels, "bests": bests, "practice_ants": PRACTICE_ANTS}
    return render(request, "speedy_ants/lobby.html", context)


@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    form = NewRaceForm(request)
    if club := club_in_query(request):
        form.fields["listed"].widget = forms.HiddenInput()
    if form.is_valid():
        try:
            form.player()
            return table_forms.open_from_page(request, form.terms(), club)
        except Problem as problem:
            table_forms.show_problem(form, problem)
    return render(request, "games/new_match.html", {"form": form, "game": GAME, "club": club})


def _enter(request: HttpRequest, player: User, data: dict[str, Any]) -> HttpResponse:
    if data["way"] == "quick":
        return redirect(join_queue(NAME, player, timezone.now()).match)
    if data["way"] == "practice":
        return redirect(start_practice(player, timezone.now(), typing=data["typing"]).match)
    terms = NewMatch(NAME, bots=[data["way"]], options={"typing": data["typing"]})
    return table_forms.open_from_page(request, terms)
