"""A series' forms, which are a tournament's with a schedule and a points table."""

import re
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext, gettext_lazy

from accounts.local_time import moment_of
from games.actions.series.making import pattern_of, terms_of
from games.actions.series.settings import FIXED, NewSeries
from games.core.paces import PACES
from games.core.recurrence import Repeat
from games.models import Series
from games.models import series as limits
from games.pages.tournaments.forms import NewTournamentForm, WallClockField
from games.serializers.wording import span

_REPEATS = {
    Repeat.WEEKLY: gettext_lazy("Every week"),
    Repeat.FORTNIGHTLY: gettext_lazy("Every two weeks"),
    Repeat.MONTHLY: gettext_lazy("Monthly, such as the first Thursday"),
    Repeat.MONTHLY_LAST: gettext_lazy("Monthly, such as the last Thursday"),
    Repeat.DAILY: gettext_lazy("Every day"),
}
_WHEN = ("starts_at", "time_zone", "repeat", "until")


class ScaleField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        typed = re.findall(r"[^\s,;]+", super().clean(value))
        scale = tuple(int(each) for each in typed if re.fullmatch("[0-9]{1,4}", each))
        if not 0 < len(typed) == len(scale) <= limits.MAX_SCALE or max(scale) > limits.MAX_POINTS:
            detail = gettext("Write up to %(count)s whole numbers from 0 to %(most)s.")
            facts = {"count": limits.MAX_SCALE, "most": limits.MAX_POINTS}
            raise forms.ValidationError(detail % facts)
        return scale


class NewSeriesForm(NewTournamentForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=limits.MAX_SERIES_NAME)
    starts_at = WallClockField(
        label=gettext_lazy("First event"),
        help_text=gettext_lazy("The rest keep its time of day, also when the clocks change."),
    )
    repeat = forms.ChoiceField(label=gettext_lazy("Repeats"), choices=list(_REPEATS.items()))
    until = forms.DateField(
        label=gettext_lazy("Until"),
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
        help_text=gettext_lazy("Leave it empty to go on until you end it."),
    )
    best = forms.IntegerField(
        label=gettext_lazy("Results that count in the points table"),
        min_value=1,
        max_value=limits.MAX_SCORED,
        required=False,
        help_text=gettext_lazy("With 6, each player's best six count. Leave it empty for all."),
    )
    scale = ScaleField(
        label=gettext_lazy("Points by place"),
        initial=limits.USUAL_SCALE,
        max_length=400,
        help_text=gettext_lazy("From first place down. The last is for all lower places too."),
    )
    days_ahead = forms.IntegerField(
        label=gettext_lazy("Days before each event that entries open"),
        min_value=1,
        max_value=limits.MAX_DAYS_AHEAD,
        initial=limits.USUAL_DAYS_AHEAD,
    )

    FIRST = tuple(dict.fromkeys(("name", *_WHEN, *NewTournamentForm.FIRST, "best")))  # type: ignore[assignment]
    field_order = (*FIRST, "scale", "days_ahead")  # type: ignore[assignment]

    def clean(self) -> None:
        data = self.cleaned_data
        own = ("repeat", "until", "best", "scale", "days_ahead")
        self.own = {name: data.pop(name, None) for name in own}
        self.own["time_zone"] = data.get("time_zone")
        super().clean()

    def series_terms(self) -> NewSeries:
        return NewSeries(**asdict(self.terms()) | self.own)


class EditSeriesForm(NewSeriesForm):
    def __init__(self, data: Any, series: Series, now: datetime) -> None:
        super().__init__(data, initial=_initial(series, now))
        self.series = series
        if series.club:
            self.set_club(series.club)
        self.fields["game"].widget = forms.HiddenInput()
        self.fields.pop("private", None)
        start = self.fields["starts_at"]
        start.label = gettext("Next event")
        start.help_text = gettext("Change it to change the weekday or time from then on.")
        start.required = self.initial["starts_at"] is not None
        for name in ("turn_seconds", "bank_seconds", "round_seconds"):
            self._offer(name, self.initial[name])

    def clean(self) -> None:
        typed = (self.cleaned_data.get(name) for name in ("starts_at", "time_zone", "repeat"))
        self.is_as_before = list(typed) == [self.initial[name] for name in _WHEN[:3]]
        if self.is_as_before:  # a change of the clocks on that day is then no mistake
            self.cleaned_data["starts_at"] = None
        super().clean()

    def changes(self) -> dict[str, Any]:
        kept = {*FIXED, *(_WHEN[:3] if self.is_as_before else ())}
        if self.own["until"] == self.series.until:
            kept.add("until")
        return {name: new for name, new in asdict(self.series_terms()).items() if name not in kept}

    def _offer(self, name: str, seconds: int | None) -> None:
        """The API, and "to suit the pace", give times that the menus lack."""
        field: Any = self.fields[name]
        if seconds and not field.valid_value(seconds):
            field.choices = [*field.choices, (seconds, span(timedelta(seconds=seconds)))]


def _initial(series: Series, now: datetime) -> dict[str, Any]:
    terms, pattern, schedule = terms_of(series), pattern_of(series), series.recurrence
    clock = terms.turn_seconds, terms.bank_seconds
    paces = (name for name, p in PACES.items() if (p.turn_seconds, p.bank_seconds) == clock)
    day = next(schedule.days_after(now, 2 * limits.HORIZON), None)
    own = ("time_zone", "repeat", "until", "best", "scale", "days_ahead")
    return {
        **asdict(terms),
        **pattern.options,
        **{name: getattr(series, name) for name in own},
        "rounds": pattern.swiss_rounds,
        "round_minutes": terms.round_seconds // 60
        if terms.in_person and terms.round_seconds
        else None,
        "pace": next(paces, "custom"),
        "starts_at": day and datetime.combine(day, series.time.replace(second=0)),
    }


class MoveForm(forms.Form):
    starts_at = WallClockField(label=gettext_lazy("Move it to"))

    def __init__(self, data: Any, zone: ZoneInfo, start: datetime) -> None:
        super().__init__(data, initial={"starts_at": start.astimezone(zone).replace(tzinfo=None)})
        self.zone = zone
        self.fields["starts_at"].help_text = gettext("Time in %(zone)s.") % {"zone": zone.key}

    def clean_starts_at(self) -> datetime:
        try:
            return moment_of(self.cleaned_data["starts_at"], self.zone)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
