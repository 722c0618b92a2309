"""What clients may send. JSON types are strict; the case and spacing of words are not."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.actions.create import FIRST_PLAYER_CHOICES, NewMatch, RaceOptions
from games.ai.antsy.greedy import LEVELS
from games.api.schema.steps import STEP
from games.errors import Invalid
from games.models import Game, Status
from games.models.match import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.rules.antsy.errors import MalformedStep
from games.rules.antsy.notation import step_from_json
from games.rules.antsy.steps import Step
from games.rules.speedy_ants.race import DEFAULT_PAUSE_MS, MAX_PAUSE_MS, MIN_PAUSE_MS
from games.rules.speedy_ants.table import Count

MAX_STEPS = 32
MAX_TURN = 2**31 - 1


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Word(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (word := data.strip().lower()) in self.choices:
            return word
        raise serializers.ValidationError(f"Must be one of: {', '.join(self.choices)}.")


@extend_schema_field(STEP)
class StepField(serializers.Field[Step, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Step:
        try:
            return step_from_json(data)
        except MalformedStep as error:
            raise serializers.ValidationError(str(error)) from None


class ShortList(serializers.ListField):
    def run_child_validation(self, data: Any) -> list[Any]:
        # DRF counts the items only after it has checked each one.
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)  # type: ignore[no-any-return]


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class Body(Input):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt field would otherwise be dropped in silence.
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:
                message = f"There is no such field. Known: {', '.join(self.fields)}."
                raise serializers.ValidationError({name[:40]: [message]})
        return super().to_internal_value(data)


class Join(Body):
    burned_ants = Flag(default=False, help_text="Counts where `first_player` is `rulebook`.")


class Options(Body):
    first_player = Word(FIRST_PLAYER_CHOICES, required=False, help_text="Antsy.")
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


class Guest(Body):
    nickname = Text(max_length=100)


class Start(Body):
    bots = ShortList(child=Word(LEVELS), max_length=10, default=list)


class QuickPlay(Body):
    game = Word([Game.SPEEDY_ANTS.value])


class Practice(Body):
    typing = Flag(default=False)


class PracticeFilter(Input):
    typing = serializers.BooleanField(default=False, help_text="Typed runs are ranked apart.")


class CreateMatch(Join):
    game = Word(Game.values)
    seats = Whole(required=False, help_text="By default as many as are named, and at least 2.")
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
    options = Options(required=False)

    @classmethod
    def wish(cls, data: Any) -> NewMatch:
        fields = cls.read(data)
        options, is_live = fields.pop("options", {}), fields["game"] == Game.SPEEDY_ANTS
        for name in options:
            if (name == "first_player") == is_live:
                raise Invalid.field(f"options.{name}", f"{fields['game']} has no option {name}.")
        return NewMatch(**fields, **({"race": RaceOptions(**options)} if is_live else options))


class PreviewTurn(Body):
    turn = Whole(min_value=0, help_text="The match's `turn` when you saw the board.")
    steps = ShortList(child=StepField(), max_length=MAX_STEPS)


class PlayTurn(PreviewTurn):
    steps = ShortList(child=StepField(), min_length=1, max_length=MAX_STEPS)


class MatchFilter(Input):
    mine = serializers.BooleanField(default=False, help_text="Matches in which I have a seat.")
    my_turn = serializers.BooleanField(default=False, help_text="Nearest deadline first.")
    invited = serializers.BooleanField(default=False, help_text="Tables keeping a seat for me.")
    status = Word(Status.values, required=False)
    game = Word(Game.values, required=False)
    player = serializers.CharField(required=False, max_length=100, help_text="A username.")
    limit = serializers.IntegerField(min_value=1, max_value=100, default=50)
    cursor = serializers.CharField(required=False, help_text="Comes in the `next` link.")


class HistoryFilter(Input):
    after = serializers.IntegerField(
        min_value=-1,
        max_value=MAX_TURN,
        default=-1,
        help_text="Only entries with a greater `turn`.",
    )
