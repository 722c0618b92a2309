"""The shapes of records."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
    RegexField,
)

from games.antsy.rules.position import Stakes
from games.antsy.rules.table import Ending
from games.api.schema.outputs import AnyStep, SegmentName, TileName, User
from games.api.schema.speedy_ants import Verdict
from games.models import Closure, Status, TurnKind
from games.records.format import FORMAT
from games.speedy_ants.rules.table import Count
from games.speedy_ants.rules.table import Ending as RaceEnding

Shape = serializers.Serializer[Any]
NDJSON = "application/x-ndjson"


def _hex_256(help_text: str, *, allow_null: bool = False) -> RegexField:
    return RegexField("^[0-9a-f]{64}$", help_text=help_text, allow_null=allow_null)


def _words(*choices: str, **options: Any) -> ChoiceField:
    return ChoiceField([str(choice) for choice in choices], **options)


def _hands(**options: Any) -> ListField:
    return ListField(child=ListField(child=TileName()), **options)


class RecordPlayer(User):
    display_name = None  # type: ignore[assignment]
    seat = IntegerField(allow_null=True, help_text="Null if the match never started.")


class _Entry(Shape):
    turn = IntegerField()
    at = DateTimeField()
    steps = ListField(child=AnyStep())
    checksum = _hex_256("Covers what spectators see of this entry and all before it.")


class _Result(Shape):
    ended_at = DateTimeField()
    places = ListField(child=IntegerField(), allow_null=True, help_text="By seat, if finished.")
    counted_places = ListField(
        child=IntegerField(allow_null=True),
        required=False,
        help_text="By seat, where a no-show, an unplayed table or a correction makes them differ.",
    )


class _Record(Shape):
    format = _words(FORMAT)
    id = CharField()
    ruleset = CharField()
    rated = BooleanField()
    tournament = CharField(allow_null=True)
    status = ChoiceField(Status.values)
    created_at = DateTimeField()
    started_at = DateTimeField(allow_null=True)
    seed_hash = _hex_256("SHA-256 of the seed's text.")
    seed = _hex_256("Null until the match is over.", allow_null=True)
    players = RecordPlayer(many=True, help_text="In the order in which they sat down.")
    turns = IntegerField(help_text="The number of entries in the history.")
    checksum = _hex_256("Covers everything else in the record.")


class AntsyRecordOptions(Shape):
    first_player = _words("random", "rulebook")


class AntsyRecordDeal(Shape):
    hands = _hands(help_text="By seat.")
    forbidden = SegmentName()


class AntsyRecordDraws(Shape):
    hand = ListField(child=TileName(), help_text="That seat's.")
    forbidden = SegmentName()


class AntsyRecordEntry(_Entry):
    seat = IntegerField()
    kind = _words(TurnKind.TURN, TurnKind.RESIGN, TurnKind.TIMEOUT)
    after = AntsyRecordDraws(required=False, help_text="Once the match is over.")


class AntsyRecordResult(_Result):
    ended_by = _words(*Ending, *Closure)
    hands = _hands(allow_null=True, help_text="By seat, at the end.")


class AntsyRecord(_Record):
    game = _words("antsy")
    options = AntsyRecordOptions()
    stakes = _words(*Stakes, allow_null=True, help_text="Decides what leaving in setup means.")
    deal = AntsyRecordDeal(allow_null=True, help_text="Null until the match is over.")
    history = AntsyRecordEntry(many=True)
    result = AntsyRecordResult(allow_null=True)


class RaceRecordOptions(Shape):
    count = _words(*Count)
    pause_ms = IntegerField()
    typing = BooleanField()


class RaceRecordDeal(Shape):
    anthill = ListField(child=IntegerField())


class RaceRecordRound(_Entry, Verdict):
    seat = IntegerField(allow_null=True, help_text="The winner.")
    kind = _words(TurnKind.ROUND)


class RaceRecordDeparture(_Entry):
    seat = IntegerField()
    kind = _words(TurnKind.RESIGN, TurnKind.TIMEOUT)


@extend_schema_field(
    PolymorphicProxySerializer("RaceRecordEntry", [RaceRecordRound, RaceRecordDeparture], None)
)
class RaceRecordEntry(serializers.JSONField):
    pass


class RaceRecordResult(_Result):
    ended_by = _words(*RaceEnding, *Closure)
    won = ListField(
        child=ListField(child=IntegerField()), allow_null=True, help_text="Each seat's ants."
    )


class RaceRecord(_Record):
    game = _words("speedy_ants")
    options = RaceRecordOptions()
    deal = RaceRecordDeal(allow_null=True)
    history = ListField(child=RaceRecordEntry())
    result = RaceRecordResult(allow_null=True)


_RECORD = PolymorphicProxySerializer(
    "MatchRecord", {"antsy": AntsyRecord, "speedy_ants": RaceRecord}, "game"
)
ONE = {200: _RECORD}
STREAM = {(200, NDJSON): _RECORD}  # of each line
