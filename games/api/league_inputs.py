"""What clients may send about leagues."""

from rest_framework import serializers

from games.actions.leagues.terms import MAX_BREAK_SECONDS
from games.actions.tournaments.create import MAX_ROUND_SECONDS, MIN_ROUND_SECONDS
from games.api.fields import Flag, Page, Text, Whole, Word
from games.api.tournament_inputs import EVENT_OPTIONS, Details
from games.core.registry import GAMES
from games.models.league import MAX_DIVISION_SIZE
from games.models.match import MAX_BANK_SECONDS, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.models.tournament import MAX_NAME


def _or_null(lowest: int, highest: int, help_text: str) -> Whole:
    return Whole(
        min_value=lowest, max_value=highest, allow_null=True, required=False, help_text=help_text
    )


class LeagueDetails(Details):
    max_entrants = None  # type: ignore[assignment]
    division_size = Whole(
        min_value=2, max_value=MAX_DIVISION_SIZE, required=False, help_text="By default 6."
    )
    promote = _or_null(
        1, MAX_DIVISION_SIZE // 2, "How many go up, and down. By default 2, and at most half."
    )
    turn_seconds = _or_null(MIN_TURN_SECONDS, MAX_TURN_SECONDS, "By default 3 days.")
    bank_seconds = Whole(min_value=0, max_value=MAX_BANK_SECONDS, required=False)
    round_seconds = _or_null(
        MIN_ROUND_SECONDS, MAX_ROUND_SECONDS, "A season's time limit. By default to suit the clock."
    )
    break_seconds = _or_null(
        0, MAX_BREAK_SECONDS, "Between seasons. By default a tenth of that, and at most 2 days."
    )
    rated = Flag(required=False)
    needs_good_record = Flag(required=False, help_text="Only players who finish may join.")


class CreateLeague(LeagueDetails):
    name = Text(max_length=MAX_NAME)
    game = Word(list(GAMES), help_text="A turn-based one.")
    options = EVENT_OPTIONS
    private = Flag(required=False, help_text="Keeps it and its matches out of lists.")
    allow_bots = Flag(required=False)
    club = Text(max_length=12, allow_null=True, required=False, help_text="One that you organise.")
    members_only = Flag(required=False, help_text="Of that club. Always so in a private club.")


class LeagueFilter(Page):
    mine = serializers.BooleanField(default=False, help_text="I direct it, or play in it.")
    club = Text(max_length=12, required=False)
