"""What clients may send about matches."""

from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.actions.matches.create import FIRST_PLAYER_CHOICES, MAX_RATING, NewMatch, RaceOptions
from games.antsy.bots.levels import LEVELS
from games.antsy.rules.notation import step_from_json
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.steps import Step
from games.api.fields import Body, Flag, Input, Page, ShortList, Text, Whole, Word
from games.api.schema.parts import typed
from games.api.schema.steps import STEP
from games.core.errors import MalformedStep
from games.errors import Invalid
from games.models import Game, Status
from games.models.match import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.speedy_ants.rules.race import DEFAULT_PAUSE_MS, MAX_PAUSE_MS, MIN_PAUSE_MS
from games.speedy_ants.rules.table import PLAYERS, Count

MAX_STEPS = max(32, *(ruleset.longest_turn for ruleset in RULESETS.values()))
MAX_TURN = 2**31 - 1


@extend_schema_field(STEP)
class StepField(serializers.Field[Step, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Step:
        try:
            return step_from_json(data)
        except MalformedStep as error:
            raise serializers.ValidationError(str(error)) from None


def rating_limit(help_text: str) -> Whole:
    return Whole(
        min_value=0, max_value=MAX_RATING, allow_null=True, required=False, help_text=help_text
    )


# The bounds depend on the game, so the action checks them and can say which apply.
@extend_schema_field(typed("integer", minimum=PLAYERS[0], maximum=PLAYERS[-1]))
class TableSize(Whole):
    pass


class Join(Body):
    burned_ants = Flag(default=False, help_text="Counts where `first_player` is `rulebook`.")


class RaceWishes(Body):
    count = Word(
        [count.value for count in Count],
        required=False,
        help_text="Speedy Ants: whose won ants are added. By default the table's.",
    )
    pause_ms = Whole(
        min_value=MIN_PAUSE_MS,
        max_value=MAX_PAUSE_MS,
        required=False,
        help_text=f"Speedy Ants: from a verdict to the next reveal. By default {DEFAULT_PAUSE_MS}.",
    )
    typing = Flag(required=False, help_text="Speedy Ants: the page lets players type the card.")


class Options(RaceWishes):
    first_player = Word(FIRST_PLAYER_CHOICES, required=False, help_text="Antsy.")


class Guest(Body):
    nickname = Text(max_length=100)


class Start(Body):
    bots = ShortList(child=Word(LEVELS), max_length=10, default=list)


class QuickPlay(Body):
    game = Word(Game.values)
    turn_seconds = Whole(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        default=DEFAULT_TURN_SECONDS,
        help_text="Antsy. You are paired with someone who asked for the same.",
    )
    rated = Flag(default=False, help_text="Antsy.")


class ExtraTime(Body):
    seconds = Whole(
        min_value=1,
        max_value=MAX_TURN_SECONDS,
        required=False,
        help_text="By default one turn's time, and at most a day.",
    )
    turn = Whole(min_value=0, required=False, help_text="Refuses it if the match has moved on.")


class Practice(Body):
    typing = Flag(default=False)


class PracticeFilter(Input):
    typing = serializers.BooleanField(default=False, help_text="Typed runs are ranked apart.")


class CreateMatch(Join):
    game = Word(Game.values)
    seats = TableSize(required=False, help_text="Antsy seats up to 4. By default those named.")
    invite = ShortList(child=Text(max_length=100), max_length=10, default=list)
    bots = ShortList(child=Word(LEVELS), max_length=10, default=list)
    rated = Flag(default=False)
    private = Flag(default=False, help_text="Keeps it out of lists. Its link still works.")
    turn_seconds = Whole(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        allow_null=True,
        default=DEFAULT_TURN_SECONDS,
        help_text="Speedy Ants has no use for it.",
    )
    min_rating = rating_limit("For those who join uninvited.")
    max_rating = rating_limit("Likewise.")
    options = Options(required=False)

    @classmethod
    def terms(cls, data: Any) -> NewMatch:
        fields = cls.read(data)
        options, is_live = fields.pop("options", {}), fields["game"] == Game.SPEEDY_ANTS
        for name in options:
            if (name == "first_player") == is_live:
                detail = gettext("%(game)s has no option %(name)s.")
                raise Invalid.field(f"options.{name}", detail % {**fields, "name": name})
        return NewMatch(**fields, **({"race": RaceOptions(**options)} if is_live else options))


class PreviewTurn(Body):
    turn = Whole(min_value=0, help_text="The match's `turn` when you saw the board.")
    steps = ShortList(child=StepField(), max_length=MAX_STEPS)


class PlayTurn(PreviewTurn):
    steps = ShortList(child=StepField(), min_length=1, max_length=MAX_STEPS)


class MatchFilter(Page):
    mine = serializers.BooleanField(default=False, help_text="Matches in which I have a seat.")
    my_turn = serializers.BooleanField(default=False, help_text="Nearest deadline first.")
    invited = serializers.BooleanField(default=False, help_text="Tables keeping a seat for me.")
    following = serializers.BooleanField(default=False, help_text="Of players whom I follow.")
    joinable = serializers.BooleanField(default=False, help_text="Open tables that would have me.")
    status = Word(Status.values, required=False)
    game = Word(Game.values, required=False)
    player = serializers.CharField(required=False, max_length=100, help_text="A username.")


class HistoryFilter(Input):
    after = serializers.IntegerField(
        min_value=-1,
        max_value=MAX_TURN,
        default=-1,
        help_text="Only entries with a greater `turn`.",
    )
