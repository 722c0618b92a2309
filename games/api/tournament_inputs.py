"""What clients may send about tournaments."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext
from rest_framework import serializers

from accounts.local_time import moment_of
from games.actions.players.preferences import zone_or_refuse
from games.actions.tournaments.create import MAX_ROUND_SECONDS, MIN_ROUND_SECONDS
from games.api.fields import Body, Flag, Page, Text, Whole, Word
from games.api.inputs import TableSize, bank_field, good_record_field, options_field, rating_limit
from games.core.registry import GAMES, table_sizes
from games.errors import Invalid
from games.models import Format, Stage
from games.models.match import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.models.tournament import MAX_ENTRANTS, MAX_NAME, MAX_ROUNDS, MAX_TEXT

EVENT_OPTIONS = options_field("RaceWishes", in_tournament=True)  # generated clients use this name


def _optional(lowest: int, highest: int, help_text: str = "") -> Whole:
    return Whole(
        min_value=lowest, max_value=highest, allow_null=True, required=False, help_text=help_text
    )


class Details(Body):
    name = Text(max_length=MAX_NAME, required=False)
    description = Text(max_length=MAX_TEXT, allow_blank=True, required=False)
    starts_at = Text(
        max_length=40,
        allow_null=True,
        required=False,
        help_text="RFC 3339, or a local time such as 2027-03-01T19:30. Null: when you say so.",
    )
    time_zone = Text(max_length=100, required=False, help_text="Of a local time. By default yours.")
    max_entrants = _optional(2, MAX_ENTRANTS)

    @classmethod
    def read_in(cls, data: Any, own_zone: ZoneInfo) -> dict[str, Any]:
        fields = cls.read(data)
        zone = ZoneInfo(zone_or_refuse(name)) if (name := fields.pop("time_zone", "")) else own_zone
        if fields.get("starts_at"):
            fields["starts_at"] = _moment(fields["starts_at"], zone)
        return fields


class CreateTournament(Details):
    name = Text(max_length=MAX_NAME)
    game = Word(list(GAMES))
    format = Word(Format.values, required=False, help_text="By default `swiss`.")
    table_size = TableSize(required=False, help_text="Up to the game's most. By default 2.")
    rounds = _optional(1, MAX_ROUNDS, "Swiss. By default 5. The others' follow from the field.")
    double = Flag(required=False, help_text="Round robin: everyone meets twice.")
    all_at_once = Flag(required=False, help_text="Turn-based round robin: all rounds at once.")
    in_person = Flag(required=False, help_text="At real tables: no matches, and never rated.")
    rated = Flag(required=False)
    turn_seconds = _optional(
        MIN_TURN_SECONDS, MAX_TURN_SECONDS, "If turn-based. By default 3 days."
    )
    bank_seconds = bank_field()
    round_seconds = _optional(
        MIN_ROUND_SECONDS, MAX_ROUND_SECONDS, "Then unfinished matches are placed as they stand."
    )
    options = EVENT_OPTIONS
    private = Flag(required=False, help_text="Keeps it and its matches out of lists.")
    check_in = Flag(required=False, help_text="Only those who check in are paired.")
    late_joining = Flag(required=False, help_text="Swiss. By default true.")
    allow_bots = Flag(required=False)
    needs_good_record = good_record_field("Those who enter uninvited")
    min_rating = rating_limit("For those who enter uninvited.")
    max_rating = rating_limit("Likewise.")
    entry_code = Text(max_length=40, allow_blank=True, required=False, help_text="Likewise.")
    club = Text(max_length=12, allow_null=True, required=False, help_text="One that you organise.")
    members_only = Flag(required=False, help_text="Of that club. Always so in a private club.")


class Estimate(CreateTournament):
    name = Text(max_length=MAX_NAME, default="")
    entrants = Whole(min_value=2, max_value=MAX_ENTRANTS, help_text="How many you expect.")


class TournamentFilter(Page):
    mine = serializers.BooleanField(default=False, help_text="I direct, play or am invited.")
    status = Word(Stage.values, required=False)
    game = Word(list(GAMES), required=False)
    club = serializers.CharField(required=False, max_length=12, help_text="A club's id.")


class Enter(Body):
    code = Text(max_length=100, allow_blank=True, default="")


class Reasoned(Body):
    reason = Text(max_length=MAX_TEXT, allow_blank=True, default="", help_text="For the log.")


class Disqualification(Reasoned):
    player = Text(max_length=100)


class Correction(Reasoned):
    match = Text(max_length=12)
    places = serializers.DictField(
        child=Whole(min_value=1, max_value=table_sizes()[-1], allow_null=True),
        help_text="By username. Null is a no-show.",
    )


class EndRound(Body):
    round = Whole(min_value=1, max_value=MAX_ENTRANTS, required=False, help_text="To be sure.")


class Announcement(Body):
    text = Text(max_length=MAX_TEXT)


def _moment(text: str, zone: ZoneInfo) -> datetime:
    try:
        parsed = parse_datetime(text.upper())
    except ValueError:
        parsed = None
    if parsed is None or not 2000 < parsed.year < 9000:
        raise Invalid.field("starts_at", gettext("Write the time like 2027-03-01T19:30:00Z."))
    try:
        return parsed.astimezone(UTC) if parsed.tzinfo else moment_of(parsed, zone)
    except ValueError as error:
        raise Invalid.field("starts_at", str(error)) from None
