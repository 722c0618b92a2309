"""A director's forms."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext, gettext_lazy

from accounts.local_time import moment_of
from games.actions.tournaments.create import DEFAULT_SWISS_ROUNDS, NewTournament, limit_to_suit
from games.core.game_type import GameType
from games.core.paces import USUAL_EVENT_PACE
from games.core.registry import GAMES, game_choices, table_sizes
from games.models import Club, Format
from games.models.tournament import MAX_ENTRANTS, MAX_NAME, MAX_ROUNDS, MAX_TEXT
from games.pages import clock_form, table_forms
from games.pages.settings import zone_choices
from games.serializers.wording import span

_TURN_BASED_ROUNDS = 3
_TO_SUIT = 0
_ROUND_LIMITS = [
    *(timedelta(minutes=count) for count in (5, 10, 20, 30, 45)),
    *(timedelta(hours=count) for count in (1, 2)),
    *(timedelta(days=count) for count in (1, 3, 7, 14, 30, 60, 90)),
]


def _checkbox(label: Any, help_text: Any = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=initial)


def _offered(game: GameType[Any]) -> list[str]:
    return [*game.checkboxes(), *game.menus()]


def _round_limits() -> list[tuple[int | str, Any]]:
    limits = [(int(limit.total_seconds()), span(limit)) for limit in _ROUND_LIMITS]
    return [(_TO_SUIT, gettext_lazy("To suit the pace")), ("", gettext_lazy("No limit")), *limits]


class WallClockField(forms.DateTimeField):
    """Leaves the time as typed: its zone is another field."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if not (typed := (value or "").strip()):
            return None
        try:
            local = datetime.fromisoformat(typed).replace(tzinfo=None)
        except ValueError:
            local = None
        if local is None or not 2000 < local.year < 9000:
            raise forms.ValidationError(self.error_messages["invalid"])
        return local


class DetailsForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)
    starts_at = WallClockField(
        label=gettext_lazy("Start"),
        required=False,
        help_text=gettext_lazy("Leave it empty to start it yourself."),
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=zone_choices)
    description = forms.CharField(
        label=gettext_lazy("Description"),
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    max_entrants = forms.IntegerField(
        label=gettext_lazy("Most entrants"), min_value=2, max_value=MAX_ENTRANTS, required=False
    )

    def clean(self) -> None:
        data = self.cleaned_data
        zone = data.pop("time_zone", None)
        if zone and data.get("starts_at"):
            try:
                data["starts_at"] = moment_of(data["starts_at"], ZoneInfo(zone))
            except ValueError as error:
                self.add_error("starts_at", str(error))


class NewTournamentForm(DetailsForm):
    nonce = table_forms.nonce_field()
    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=game_choices,
        initial=next(iter(GAMES)),
        widget=forms.RadioSelect,
    )
    in_person = _checkbox(
        gettext_lazy("In person, at real tables"),
        gettext_lazy("Entrants need no account. You start it and enter the results. Never rated."),
    )
    format = forms.ChoiceField(
        label=gettext_lazy("Format"),
        choices=Format,
        initial=Format.SWISS,
        widget=forms.RadioSelect,
        help_text=gettext_lazy(
            "Swiss pairs those with like scores. In a round robin everyone meets everyone, in "
            "pairs. In a knockout each table's winner goes on."
        ),
    )
    table_size = table_forms.number_field(gettext_lazy("Players at a table"), table_sizes(), 2)
    rounds = forms.IntegerField(
        label=gettext_lazy("Rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        initial=_TURN_BASED_ROUNDS,
        required=False,
    )
    entrants = forms.IntegerField(
        label=gettext_lazy("Entrants that you expect"),
        min_value=2,
        max_value=MAX_ENTRANTS,
        initial=8,
        required=False,
        help_text=gettext_lazy("Only to work out how long it takes."),
    )
    double = _checkbox(gettext_lazy("Everyone meets twice"))
    all_at_once = _checkbox(gettext_lazy("Start all matches at once"), initial=True)
    pace = clock_form.pace_field(USUAL_EVENT_PACE)
    turn_seconds = clock_form.turn_field(USUAL_EVENT_PACE, may_be_unlimited=False)
    bank_seconds = clock_form.bank_field(USUAL_EVENT_PACE)
    round_seconds = forms.TypedChoiceField(
        label=gettext_lazy("Time limit for each round"),
        choices=_round_limits,
        initial=_TO_SUIT,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=gettext_lazy(
            "It keeps one slow table from holding everyone up: unfinished matches are placed "
            "as they stand."
        ),
    )
    round_minutes = forms.IntegerField(
        label=gettext_lazy("Minutes for each round"),
        min_value=1,
        max_value=24 * 60,
        required=False,
        help_text=gettext_lazy("For the clock on the projector. Leave it empty for none."),
    )
    rated = _checkbox(
        gettext_lazy("Rated"), gettext_lazy("Untick it to let guests in by QR code."), initial=True
    )
    check_in = _checkbox(gettext_lazy("Pair only those who check in just before the start"))
    late_joining = _checkbox(gettext_lazy("Let people join late"), initial=True)
    needs_good_record = table_forms.good_record_field()
    min_rating = table_forms.rating_field(gettext_lazy("Lowest rating to join"))
    max_rating = table_forms.rating_field(gettext_lazy("Highest rating to join"))
    entry_code = forms.CharField(
        label=gettext_lazy("Entry code"),
        max_length=40,
        required=False,
        help_text=gettext_lazy("Your link and QR code carry it."),
    )
    private = _checkbox(gettext_lazy("Keep it out of lists: by link or invitation only"))
    allow_bots = _checkbox(gettext_lazy("Admit bot accounts"))

    FIRST = (
        *("name", "game", "in_person", "format", "table_size", "rounds", "entrants", "double"),
        *("all_at_once", "pace", "turn_seconds", "bank_seconds", "round_minutes", "round_seconds"),
        *("starts_at", "time_zone", "check_in", "rated", "members_only"),
    )
    field_order = FIRST
    club_id: str | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for game in GAMES.values():
            for name, checkbox in game.checkboxes().items():
                self.fields[name] = _checkbox(gettext(checkbox.label), gettext(checkbox.help_text))
            for name in game.menus():
                self.fields[name] = table_forms.menu_field(game.options[name])

    def set_club(self, club: Club) -> None:
        self.club_id = club.id
        if club.private:
            del self.fields["private"]
        elif not club.safe:
            self.fields["members_only"] = _checkbox(gettext("For the club's members only"))

    def games_json(self) -> str:
        """For the script that hides the fields that do not apply to the chosen game."""
        return json.dumps(
            {
                name: {
                    "live": game.is_live,
                    "seats": game.seats[-1],
                    "rounds": DEFAULT_SWISS_ROUNDS if game.is_live else _TURN_BASED_ROUNDS,
                    "options": _offered(game),
                }
                for name, game in GAMES.items()
            }
        )

    def terms(self) -> NewTournament:
        """Ignores the fields that the page hides for this game and format."""
        data = self.cleaned_data | clock_form.chosen_clock(self.cleaned_data)
        del data["nonce"], data["entrants"], data["pace"]
        game, data["club"] = GAMES[data["game"]], self.club_id
        chosen = {name: data.pop(name) for each in GAMES.values() for name in _offered(each)}
        is_round_robin = data["format"] == Format.ROUND_ROBIN
        data["table_size"] = 2 if is_round_robin else data["table_size"]
        data["double"] &= is_round_robin
        data["all_at_once"] &= is_round_robin and not game.is_live
        minutes = data.pop("round_minutes")
        if data["in_person"]:
            data |= {
                "rated": False,
                "all_at_once": False,
                "round_seconds": minutes and minutes * 60,
            }
        terms = NewTournament(**data, options={name: chosen[name] for name in _offered(game)})
        if terms.round_seconds == _TO_SUIT:
            return replace(terms, round_seconds=None if game.is_live else limit_to_suit(terms))
        return terms
