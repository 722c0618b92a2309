"""The shapes of Speedy Ants' answers."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
)

from games.api.schema.enums import ENUMS
from games.api.schema.parts import tag
from games.api.schema.steps import STEP
from games.speedy_ants.rules.cards import Colour
from games.speedy_ants.rules.race import Phase

Shape = serializers.Serializer[Any]


class Ant(Shape):
    value = IntegerField()
    colour = ChoiceField([colour.value for colour in Colour])


class Grab(Shape):
    seat = IntegerField()
    card = IntegerField()
    reaction_ms = IntegerField(help_text="As credited by the server.")
    right = BooleanField()


class Verdict(Shape):
    round = IntegerField()
    winner = IntegerField(allow_null=True)
    grabs = Grab(many=True, help_text="In order of arrival.")
    ant = Ant()
    targets = ListField(child=IntegerField(), help_text="The right card for each seat.")
    margin_ms = IntegerField(allow_null=True, help_text="Null if nobody else was close.")
    returned = BooleanField(help_text="The round was cut short, and the ant is back in the stack.")


@extend_schema_field(tag("round"))
class RoundTag(CharField):
    pass


@extend_schema_field({"type": "array", "items": STEP, "maxItems": 0})
class NoSteps(serializers.JSONField):
    pass


class RoundEntry(Verdict):
    turn = IntegerField()
    seat = IntegerField(allow_null=True, help_text="The winner's.")
    kind = RoundTag()
    steps = NoSteps()
    at = DateTimeField()


class RaceOptions(Shape):
    count = ChoiceField(ENUMS["CountedAnts"], help_text="Whose won ants are added.")
    pause_ms = IntegerField(help_text="From a verdict to the next reveal.")
    typing = BooleanField(help_text="The page lets players type the card.")


class RaceState(Shape):
    phase = ChoiceField([phase.value for phase in Phase])
    ready = ListField(child=IntegerField())
    round = IntegerField(help_text="The latest revealed; 0 before the first.")
    ant = Ant(allow_null=True)
    grabbed = BooleanField(help_text="Whether the caller has, in the round under way.")
    card = IntegerField(allow_null=True, help_text="What the caller grabbed.")
    anthill = ListField(child=IntegerField())
    won = ListField(child=Ant(many=True), help_text="By seat.")
    left = ListField(child=IntegerField())
    stack_size = IntegerField()
    verdict = Verdict(allow_null=True, help_text="The latest.")


class PracticeRun(Shape):
    match = CharField()
    total_ms = IntegerField()
    mistakes = IntegerField()
    fastest_ms = IntegerField(allow_null=True)
    at = DateTimeField()


class PersonalBests(Shape):
    runs = IntegerField()
    fastest_ms = IntegerField(allow_null=True, help_text="The fastest right grab of any run.")
    best = PracticeRun(many=True)
    latest = PracticeRun(allow_null=True)
