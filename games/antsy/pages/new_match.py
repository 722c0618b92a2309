"""The form that opens an Antsy table."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from games.actions.matches.create import NewMatch
from games.antsy import NAME
from games.antsy.game import GAME
from games.core.paces import USUAL_PACE
from games.errors import Problem
from games.pages import clock_form, table_forms
from games.pages.clubs.access import club_in_query


class NewMatchForm(forms.Form):
    nonce = table_forms.nonce_field()
    seats = table_forms.number_field(gettext_lazy("Players, counting you"), GAME.seats, 2)
    invite = table_forms.invite_field()
    bots = table_forms.number_field(gettext_lazy("Seats for bots"), range(4), 0)
    bot_level = forms.ChoiceField(
        label=gettext_lazy("The bots"),
        choices=[(level, name) for level, (name, _) in table_forms.BOT_LABELS.items()],
        help_text=gettext_lazy("Easy builds. Medium also attacks. Hard also looks ahead."),
        initial="easy",
        widget=forms.RadioSelect,
    )
    pace = clock_form.pace_field(USUAL_PACE)
    turn_seconds = clock_form.turn_field(USUAL_PACE, may_be_unlimited=True)
    bank_seconds = clock_form.bank_field(USUAL_PACE)
    rated = forms.BooleanField(label=gettext_lazy("Rated"), required=False)
    private = forms.BooleanField(
        label=gettext_lazy("Keep it out of the lobby: by link or name only"), required=False
    )
    needs_good_record = table_forms.good_record_field()
    min_rating = table_forms.rating_field(gettext_lazy("Lowest rating to join"))
    max_rating = table_forms.rating_field(gettext_lazy("Highest rating to join"))
    ruleset = table_forms.menu_field(GAME.options["ruleset"])
    first_player = forms.ChoiceField(
        label=gettext_lazy("Who starts"),
        choices=[
            ("random", gettext_lazy("Random")),
            ("rulebook", gettext_lazy("As in the rulebook")),
        ],
        initial="random",
        widget=forms.RadioSelect,
    )
    burned_ants = forms.BooleanField(
        label=gettext_lazy("I confess: I once burned ants with a magnifying glass"),
        required=False,
        help_text=gettext_lazy("A lone culprit plays last. Otherwise the youngest starts."),
    )

    def terms(self) -> NewMatch:
        data = self.cleaned_data
        return NewMatch(
            NAME,
            seats=data["seats"],
            invite=table_forms.names_in(data["invite"]),
            bots=[data["bot_level"]] * data["bots"],
            rated=data["rated"],
            private=data["private"],
            min_rating=data["min_rating"],
            max_rating=data["max_rating"],
            needs_good_record=data["needs_good_record"],
            **clock_form.chosen_clock(data),
            options={name: data[name] for name in GAME.options},
            burned_ants=data["burned_ants"],
        )


@login_required
@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    form = NewMatchForm(request.POST or None, initial={"invite": request.GET.get("invite")})
    if club := club_in_query(request):
        form.fields["private"].widget = forms.HiddenInput()
    if form.is_valid():
        try:
            return table_forms.open_from_page(request, form.terms(), club)
        except Problem as problem:
            table_forms.show_problem(form, problem)
    return render(request, "games/new_match.html", {"form": form, "game": GAME, "club": club})
