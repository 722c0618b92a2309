"""The shapes of reviews."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)

from games.antsy.models import ReviewStatus
from games.api.schema.enums import ENUMS
from games.api.schema.outputs import AnyStep, Shape, State


class ReviewedTurn(Shape):
    steps = ListField(child=AnyStep())
    chance = FloatField(help_text="Of winning after it, from what its player could see.")
    state = State(help_text="After the steps, before any draw.")


class Moment(Shape):
    turn = IntegerField(help_text="Of the entry in the history.")
    seat = IntegerField()
    grade = ChoiceField(ENUMS["Grade"])
    wasted = BooleanField(help_text="It got little done. That is at least an inaccuracy.")
    before = State(help_text="As its player saw it, with their hand.")
    played = ReviewedTurn()
    better = ReviewedTurn()
    reasons = ListField(child=CharField(), help_text="For the better turn, in your language.")


class ReviewedPlayer(Shape):
    seat = IntegerField()
    judged = IntegerField(help_text="Turns.")
    inaccuracies = IntegerField()
    mistakes = IntegerField()
    blunders = IntegerField()
    mean_loss = FloatField(allow_null=True, help_text="Chance of winning given away in a turn.")
    wasted = IntegerField(help_text="Turns that got little done, whatever the chances were.")
    well_played = BooleanField(help_text="Whether the review praises this player.")


class AntsyReview(Shape):
    match = CharField()
    game = ChoiceField(["antsy"])
    status = ChoiceField(ENUMS["ReviewStatus"])
    examined = IntegerField(help_text="How many of `turns` so far.")
    turns = IntegerField(help_text="The number of entries in the history.")
    chances = ListField(
        child=ListField(child=FloatField()),
        help_text="Item `n` is by seat, after `n` entries. Once done, the last is the result.",
    )
    players = ReviewedPlayer(many=True, help_text="Empty until it is done.")
    moments = Moment(many=True, help_text="The turns that mattered most, once it is done.")


class GrabTally(Shape):
    grabs = IntegerField()
    no_grab = IntegerField(help_text="Rounds in which the player made none.")
    right = IntegerField()
    won = IntegerField()
    forgot_to_add = IntegerField(help_text="Wrong grabs of the ant's own value.")
    accuracy = FloatField(allow_null=True, help_text="The share of grabs that were right.")
    median_ms = IntegerField(allow_null=True, help_text="Of right grabs.")
    fastest_ms = IntegerField(allow_null=True, help_text="Of right grabs.")


class SizeTally(GrabTally):
    added = IntegerField(help_text="The number to be added to the ant.")


class ReviewedRound(Shape):
    round = IntegerField()
    ant = IntegerField()
    added = IntegerField()
    card = IntegerField(allow_null=True, help_text="Null with no grab.")
    reaction_ms = IntegerField(allow_null=True)
    right = BooleanField()
    won = BooleanField()


class ReviewedRacer(Shape):
    seat = IntegerField()
    rounds = ReviewedRound(many=True)
    overall = GrabTally()
    by_size = SizeTally(many=True)


class RaceReview(Shape):
    match = CharField()
    game = ChoiceField(["speedy_ants"])
    status = ChoiceField([ReviewStatus.DONE.value])
    players = ReviewedRacer(many=True)


class MatchTally(GrabTally):
    match = CharField()
    at = DateTimeField()


class RaceTrend(Shape):
    matches = MatchTally(many=True, help_text="Oldest first.")
    overall = GrabTally()
    by_size = SizeTally(many=True)


REVIEW: Any = PolymorphicProxySerializer(
    "Review", {"antsy": AntsyReview, "speedy_ants": RaceReview}, "game"
)
