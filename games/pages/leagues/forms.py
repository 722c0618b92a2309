"""A league's forms."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from games.actions.leagues.terms import USUAL_DIVISION_SIZE, USUAL_PROMOTE, NewLeague
from games.core.paces import PACES, USUAL_PACE
from games.core.registry import GAMES, game_names
from games.models import Club, League
from games.models.league import MAX_DIVISION_SIZE
from games.pages import clock_form, table_forms
from games.pages.tournaments.forms import DetailsForm
from games.serializers.wording import span

_HOUR, _DAY = 3600, 24 * 3600
_SPANS = {
    "round_seconds": [2 * _HOUR, *(days * _DAY for days in (1, 3, 7, 14, 21, 28, 42, 60, 90))],
    "break_seconds": [_HOUR, *(days * _DAY for days in (1, 2, 7, 14, 28))],
}


def _choice(label: Any, help_text: Any = "") -> forms.Field:
    return forms.TypedChoiceField(
        label=label, help_text=help_text, coerce=int, empty_value=None, required=False
    )


class LeagueForm(DetailsForm):
    max_entrants = None  # type: ignore[assignment]
    division_size = forms.IntegerField(
        label=gettext_lazy("Players in a division"),
        min_value=2,
        max_value=MAX_DIVISION_SIZE,
        initial=USUAL_DIVISION_SIZE,
        help_text=gettext_lazy("Each plays all the others, with all matches running at once."),
    )
    promote = forms.IntegerField(
        label=gettext_lazy("How many go up, and down"),
        min_value=1,
        max_value=MAX_DIVISION_SIZE // 2,
        initial=USUAL_PROMOTE,
        required=False,
        help_text=gettext_lazy("At most half of a division."),
    )
    pace = clock_form.pace_field(USUAL_PACE)
    turn_seconds = clock_form.turn_field(USUAL_PACE, may_be_unlimited=True)
    bank_seconds = clock_form.bank_field(USUAL_PACE)
    round_seconds = _choice(
        gettext_lazy("Length of a season"),
        gettext_lazy(
            "Then unfinished matches are placed as they stand. To suit the pace is as long as a "
            "usual match takes if its players use all their time."
        ),
    )
    break_seconds = _choice(gettext_lazy("Break between seasons"))
    rated = forms.BooleanField(label=gettext_lazy("Rated"), required=False, initial=True)
    needs_good_record = table_forms.good_record_field()

    field_order = (
        *("name", "game", "description", "division_size", "promote", "pace", "turn_seconds"),
        *("bank_seconds", "round_seconds", "break_seconds", "starts_at", "time_zone", "rated"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in (*_SPANS, "turn_seconds", "bank_seconds"):
            field: Any = self.fields[name]
            if name in _SPANS:
                field.choices = [("", gettext_lazy("To suit the pace")), *_worded(_SPANS[name])]
            # The API takes any number of seconds, and saving the form must not change it.
            if (own := self.initial.get(name)) is not None and own not in dict(field.choices):
                field.choices = [*field.choices, *_worded([own])]

    @classmethod
    def initial_for(cls, league: League) -> dict[str, Any]:
        clock = league.turn_seconds, league.bank_seconds
        named = (p.name for p in PACES.values() if (p.turn_seconds, p.bank_seconds) == clock)
        held = {name: getattr(league, name, None) for name in cls.base_fields}
        return held | {"pace": next(named, "custom"), "starts_at": league.due_at}

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data | clock_form.chosen_clock(self.cleaned_data)
        return {name: value for name, value in data.items() if name not in ("pace", "nonce")}


class NewLeagueForm(LeagueForm):
    nonce = table_forms.nonce_field()
    game = forms.ChoiceField(label=gettext_lazy("Game"), widget=forms.RadioSelect)
    members_only = forms.BooleanField(
        label=gettext_lazy("Only members of the club can join"), required=False, initial=True
    )
    private = forms.BooleanField(
        label=gettext_lazy("Keep it out of lists: by link only"), required=False
    )
    allow_bots = forms.BooleanField(label=gettext_lazy("Admit bot accounts"), required=False)

    def __init__(self, *args: Any, club: Club | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club, names = club, game_names(is_live=False)
        game: Any = self.fields["game"]
        game.choices, game.initial = [(name, GAMES[name].label) for name in names], names[0]
        if len(names) == 1:
            game.widget = forms.HiddenInput()
        if club is None or club.is_hidden:
            del self.fields["members_only"]
        if club and club.private:
            del self.fields["private"]

    def terms(self) -> NewLeague:
        return NewLeague(**self.changes(), club=self.club.id if self.club else None)


def _worded(spans: list[int]) -> list[tuple[int, str]]:
    return [(seconds, span(timedelta(seconds=seconds))) for seconds in spans]
