"""What clients may send about matches."""

import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.actions.matches.create import MAX_RATING, default_options
from games.api.fields import Body, Flag, Input, Page, ShortList, Text, Whole, Word
from games.core.game_type import BOT_LEVELS, Option, TurnBasedGame
from games.core.registry import GAMES, table_sizes
from games.core.shapes import ref
from games.models import Status
from games.models.match import (
    DEFAULT_TURN_SECONDS,
    MAX_BANK_SECONDS,
    MAX_TURN_SECONDS,
    MIN_TURN_SECONDS,
)

MAX_STEPS = max(game.most_steps for game in GAMES.values() if isinstance(game, TurnBasedGame))
MAX_TURN = 2**31 - 1


def rating_limit(help_text: str) -> Whole:
    return Whole(
        min_value=0, max_value=MAX_RATING, allow_null=True, required=False, help_text=help_text
    )


def bank_field() -> Whole:
    help_text = "If turn-based. Each player's reserve for turns that overrun `turn_seconds`."
    return Whole(min_value=0, max_value=MAX_BANK_SECONDS, default=0, help_text=help_text)


def good_record_field(whom: str) -> Flag:
    rule = "have let at most one recent match time out, or one in five. See `completion`."
    return Flag(default=False, help_text=f"{whom} must {rule}")


# The bounds depend on the game, so the action checks them and can say which apply.
@extend_schema_field({"type": "integer", "minimum": table_sizes()[0], "maximum": table_sizes()[-1]})
class TableSize(Whole):
    pass


def options_field(name: str, *, in_tournament: bool) -> Body:
    """It takes those of every game. The action refuses any that are not the chosen game's."""
    fields = {
        key: _option_field(game.label, game.options[key])
        for game in GAMES.values()
        for key in default_options(game.name, in_tournament=in_tournament)
    }
    body: type[Body] = type(name, (Body,), fields)
    return body(required=False)


def _option_field(game: str, option: Option) -> serializers.Field[Any, Any, Any, Any]:
    help_text = f"{game}. {option.help_text} By default {json.dumps(option.default)}."
    if option.allowed is None:
        return Flag(required=False, help_text=help_text)
    if isinstance(option.allowed, range):
        lowest, highest = option.allowed[0], option.allowed[-1]
        return Whole(min_value=lowest, max_value=highest, required=False, help_text=help_text)
    return Word(option.allowed, required=False, help_text=help_text)


class Join(Body):
    burned_ants = Flag(default=False, help_text="Counts where `first_player` is `rulebook`.")


class Guest(Body):
    nickname = Text(max_length=100)
    proof = Text(
        max_length=300,
        required=False,
        help_text="From `get_proof_task`. Without it, the guest cannot earn trust.",
    )


class Start(Body):
    bots = ShortList(child=Word(BOT_LEVELS), max_length=10, default=list)


class QuickPlay(Body):
    game = Word(list(GAMES))
    turn_seconds = Whole(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        default=DEFAULT_TURN_SECONDS,
        help_text="If turn-based. You are paired with someone who asked for the same.",
    )
    bank_seconds = bank_field()
    rated = Flag(default=False, help_text="If turn-based.")
    needs_good_record = good_record_field("If turn-based. You and your opponent")


class OfferFilter(Input):
    game = Word([name for name, game in GAMES.items() if not game.is_live])
    turn_seconds = serializers.IntegerField(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        default=DEFAULT_TURN_SECONDS,
        help_text="What you would like. The nearest comes first.",
    )
    rated = serializers.BooleanField(default=False, help_text="Which of two equals comes first.")
    needs_good_record = serializers.BooleanField(default=False, help_text="Only those who finish.")


class SwitchTable(Body):
    to = Text(max_length=100, help_text="The id of a table with one seat left, such as an offer's.")


class ExtraTime(Body):
    seconds = Whole(
        min_value=1,
        max_value=MAX_TURN_SECONDS,
        required=False,
        help_text="By default one turn's time, and at most a day.",
    )
    turn = Whole(min_value=0, required=False, help_text="Refuses it if the match has moved on.")


class CreateMatch(Join):
    game = Word(list(GAMES))
    seats = TableSize(required=False, help_text="Up to the game's most. By default those named.")
    invite = ShortList(child=Text(max_length=100), max_length=10, default=list)
    bots = ShortList(child=Word(BOT_LEVELS), max_length=10, default=list)
    rated = Flag(default=False)
    private = Flag(default=False, help_text="Keeps it out of lists. Its link still works.")
    club = Text(max_length=12, allow_null=True, required=False, help_text="For its members only.")
    turn_seconds = Whole(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        allow_null=True,
        default=DEFAULT_TURN_SECONDS,
        help_text="A live game has no use for it.",
    )
    bank_seconds = bank_field()
    needs_good_record = good_record_field("Those who join uninvited")
    min_rating = rating_limit("For those who join uninvited.")
    max_rating = rating_limit("Likewise.")
    options = options_field("Options", in_tournament=False)


@extend_schema_field(ref("Step"))
class UnreadStep(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        return data  # only the match's game can read it


class PlayTurn(Body):
    turn = Whole(min_value=0, help_text="The match's `turn` when you saw the board.")
    steps = ShortList(child=UnreadStep(), min_length=1, max_length=MAX_STEPS)


class MatchFilter(Page):
    mine = serializers.BooleanField(default=False, help_text="Matches in which I have a seat.")
    my_turn = serializers.BooleanField(default=False, help_text="Nearest deadline first.")
    invited = serializers.BooleanField(default=False, help_text="Tables keeping a seat for me.")
    following = serializers.BooleanField(default=False, help_text="Of players whom I follow.")
    joinable = serializers.BooleanField(default=False, help_text="Open tables that would have me.")
    status = Word(Status.values, required=False)
    game = Word(list(GAMES), required=False)
    player = serializers.CharField(required=False, max_length=100, help_text="A username.")
    club = serializers.CharField(required=False, max_length=12, help_text="A club's id.")


class HistoryFilter(Input):
    after = serializers.IntegerField(
        min_value=-1,
        max_value=MAX_TURN,
        default=-1,
        help_text="Only entries with a greater `turn`.",
    )
