"""The shapes of answers."""

from collections.abc import Iterable
from copy import deepcopy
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
    URLField,
)

from games.antsy.rules.board import HILL_NAMES, SIDES
from games.antsy.rules.steps import STEP_TYPES
from games.antsy.rules.tiles import FAMILIES
from games.api.schema.enums import ENUMS
from games.api.schema.problems import Refusals, refusal_answers
from games.api.schema.speedy_ants import RaceOptions, RaceState, RoundEntry
from games.api.schema.steps import SEGMENT, STEP, TILE
from games.core.registry import GAMES
from games.models import Status, TurnKind

Shape = serializers.Serializer[Any]


@extend_schema_field(TILE)
class TileName(CharField):
    pass


@extend_schema_field(SEGMENT)
class SegmentName(CharField):
    pass


@extend_schema_field(STEP)
class AnyStep(serializers.JSONField):
    pass


def keyed(
    name: str, keys: Iterable[str], value: serializers.Field[Any, Any, Any, Any]
) -> type[Shape]:
    """An object with the same shape under each of these keys."""
    return type(name, (Shape,), {key: deepcopy(value) for key in keys})


def _sides(help_text: str) -> RegexField:
    return RegexField("^N?E?S?W?$", help_text=help_text)


class User(Shape):
    id = IntegerField()
    username = CharField()
    is_bot = BooleanField()
    is_guest = BooleanField()
    display_name = CharField(
        required=False,
        help_text="Show it instead of a name that could pass for the reader or site.",
    )


class Player(User):
    seat = IntegerField(allow_null=True)
    place = IntegerField(
        allow_null=True, help_text="Null for a no-show, and for all if the match was not played."
    )
    no_show = BooleanField(help_text="At a tournament table.")
    unrated_reason = ChoiceField(
        ENUMS["UnratedReason"], allow_null=True, help_text="Why they are left out of its rating."
    )
    rating_before = IntegerField(allow_null=True, help_text="Once a rated match has finished.")
    rating_after = IntegerField(allow_null=True)
    vacation_until = DateTimeField(allow_null=True, help_text="If it pauses their clock here.")


class Cell(Shape):
    x = IntegerField()
    y = IntegerField()


class Hill(Cell):
    name = ChoiceField(HILL_NAMES)
    opens = ChoiceField(list(SIDES))
    seat = IntegerField(allow_null=True)


class LaidTile(Cell):
    seat = IntegerField()
    tile = TileName()
    openings = _sides("The sides with a pathway.")
    face_down = BooleanField()
    hazard = ChoiceField([hazard.value for hazard in FAMILIES], allow_null=True)


class Claim(Cell):
    seat = IntegerField()
    sides = _sides("The sides of this empty cell at which pathways wait.")


class Colony(Shape):
    seat = IntegerField()
    chambers = ListField(child=TileName(), help_text="The kinds that count.")
    open_ends = IntegerField()
    covered = IntegerField()


class Rondel(Shape):
    black = SegmentName()
    white = SegmentName()
    forbidden = SegmentName()


class Invasion(Shape):
    raider = IntegerField()
    victim = IntegerField()


class State(Shape):
    to_move = IntegerField(allow_null=True)
    round = IntegerField(help_text="0 during setup.")
    finished = ListField(child=IntegerField())
    left = ListField(child=IntegerField())
    rondel = Rondel()
    hills = Hill(many=True)
    board = LaidTile(many=True)
    claims = Claim(many=True)
    colonies = Colony(many=True)
    invasions = Invasion(many=True)
    hand = ListField(child=TileName(), allow_null=True)
    hand_sizes = ListField(child=IntegerField())
    deck_size = IntegerField()
    discards = ListField(child=TileName())


@extend_schema_field(PolymorphicProxySerializer("GameState", [State, RaceState], None))
class GameState(serializers.JSONField):
    pass


class AntsyOptions(Shape):
    first_player = ChoiceField(ENUMS["FirstPlayer"])


@extend_schema_field(PolymorphicProxySerializer("GameOptions", [AntsyOptions, RaceOptions], None))
class GameOptions(serializers.JSONField):
    pass


class Match(Shape):
    id = CharField()
    game = ChoiceField(list(GAMES))
    status = ChoiceField(Status.values)
    rated = BooleanField()
    unrated_reason = ChoiceField(
        ENUMS["UnratedReason"],
        allow_null=True,
        help_text="Why it moves no rating, if it was meant to.",
    )
    corrected = BooleanField(help_text="A director has set the places. Ratings follow the play.")
    private = BooleanField()
    quick = BooleanField(help_text="It was, or is, the quick-play queue's table.")
    version = IntegerField(help_text="Rises with every change.")
    turn = IntegerField(help_text="The number of entries in the history.")
    you = IntegerField(allow_null=True)
    deadline = DateTimeField(allow_null=True)
    clock_paused = BooleanField(help_text="The mover is on vacation, which `deadline` allows for.")
    expires_at = DateTimeField(
        allow_null=True, help_text="Of its invitations, or of a quick table."
    )
    min_rating = IntegerField(allow_null=True)
    max_rating = IntegerField(allow_null=True)
    turn_seconds = IntegerField(allow_null=True)
    ruleset = CharField()
    options = GameOptions()
    seed_hash = CharField(help_text="SHA-256 of the seed's text.")
    seed = CharField(allow_null=True, help_text="Shown once the match is over.")
    ended_by = ChoiceField(ENUMS["Ending"], allow_null=True)
    created_at = DateTimeField()
    creator = IntegerField(allow_null=True, help_text="A player's id.")
    seats = IntegerField()
    players = Player(many=True)
    invited = User(many=True, help_text="Players for whom a seat is still kept.")
    tournament = CharField(allow_null=True, help_text="The id of the one that it is part of.")
    rematch = CharField(allow_null=True, help_text="The id of the latest one offered.")
    state = GameState(allow_null=True)
    legal_steps = ListField(child=AnyStep())


class MatchList(Shape):
    results = Match(many=True)
    next = URLField(allow_null=True)


class TurnEntry(Shape):
    turn = IntegerField()
    seat = IntegerField()
    kind = ChoiceField(ENUMS["TurnKind"])
    steps = ListField(child=AnyStep(), help_text="Empty unless `kind` is `turn`.")
    at = DateTimeField()


_ENTRIES = {kind: RoundEntry if kind == TurnKind.ROUND else TurnEntry for kind in TurnKind.values}


@extend_schema_field(PolymorphicProxySerializer("HistoryEntry", dict(_ENTRIES), "kind"))
class AnyHistoryEntry(serializers.JSONField):
    pass


class History(Shape):
    results = ListField(child=AnyHistoryEntry())
    next = URLField(allow_null=True)


class Allowance(Shape):
    do = ListField(child=ChoiceField(list(STEP_TYPES)))
    times = IntegerField()


class Caution(Shape):
    code = ChoiceField(ENUMS["CautionCode"])
    detail = CharField()


class Preview(Shape):
    state = State()
    legal_steps = ListField(child=AnyStep())
    actions_left = Allowance(many=True)
    warnings = Caution(many=True, help_text="Reasons not to end the turn as it stands.")


class PastState(Shape):
    turn = IntegerField()
    state = GameState()


def answers(
    shape: type[Shape] | dict[str, Any], *statuses: int, refusals: Refusals = ()
) -> dict[Any, Any]:
    """`refusals` are the route's own: 409s and 422s, and a 404 for something not in its path."""
    return {**dict.fromkeys(statuses or (200,), shape), **refusal_answers(refusals)}


def file_answers(media_type: str, refusals: Refusals = ()) -> dict[Any, Any]:
    return {(200, media_type): {"type": "string"}, **refusal_answers(refusals)}
