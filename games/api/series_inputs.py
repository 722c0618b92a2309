"""What clients may send about series."""

from typing import Any
from zoneinfo import ZoneInfo

from rest_framework import serializers

from games.actions.players.preferences import zone_or_refuse
from games.actions.series.settings import FIXED
from games.api.fields import Body, Day, Input, Page, ShortList, Text, Whole, Word
from games.api.tournament_inputs import CreateTournament, Details, Reasoned
from games.core.recurrence import Repeat
from games.models.series import MAX_DAYS_AHEAD, MAX_POINTS, MAX_SCALE, MAX_SCORED, MAX_SERIES_NAME


class CreateSeries(CreateTournament):
    name = Text(max_length=MAX_SERIES_NAME, help_text="Each event's is this, with a number.")
    starts_at = Text(
        max_length=40,
        help_text="Of the first event, as for a tournament. It gives the weekday and time of day.",
    )
    time_zone = Text(
        max_length=100, required=False, help_text="Whose clocks it keeps to. By default yours."
    )
    repeat = Word(
        [each.value for each in Repeat],
        required=False,
        help_text="By default `weekly`. The monthly ones go by weekday: the second, or the last.",
    )
    until = Day(allow_null=True, required=False, help_text="The last date that it can fall on.")
    days_ahead = Whole(
        min_value=1,
        max_value=MAX_DAYS_AHEAD,
        required=False,
        help_text="How long before its start an event is made. By default 7.",
    )
    scale = ShortList(
        child=Whole(min_value=0, max_value=MAX_POINTS),
        min_length=1,
        max_length=MAX_SCALE,
        required=False,
        help_text="Points by place; the last is for all below. By default 10, 8, 6, 5, 4, 3, 2, 1.",
    )
    best = Whole(
        min_value=1,
        max_value=MAX_SCORED,
        allow_null=True,
        required=False,
        help_text="How many of a player's results count. By default all.",
    )

    @classmethod
    def read_in(cls, data: Any, own_zone: ZoneInfo) -> dict[str, Any]:
        fields = super().read_in(data, own_zone)
        if "time_zone" in data:
            fields["time_zone"] = zone_or_refuse(data["time_zone"])
        return fields


class EditSeries(CreateSeries):
    name = Text(max_length=MAX_SERIES_NAME, required=False)
    starts_at = Text(max_length=40, required=False, help_text="Begins a new schedule then.")

    def get_fields(self) -> dict[str, Any]:
        return {name: field for name, field in super().get_fields().items() if name not in FIXED}


class SeriesFilter(Page):
    mine = serializers.BooleanField(default=False, help_text="Those that I run.")
    club = Text(max_length=12, required=False)


class SeriesDay(Body):
    date = Day(help_text="As in the series' `dates`.")


class SkipDate(SeriesDay, Reasoned):
    pass


class MoveDate(SeriesDay, Details):
    starts_at = Text(max_length=40, help_text="RFC 3339, or a local time.")
    time_zone = Text(max_length=100, required=False, help_text="By default the series'.")
    name = description = max_entrants = None  # type: ignore[assignment]


class CalendarKey(Input):
    key = Text(max_length=100, default="", help_text="For a private club. It comes in `calendar`.")
