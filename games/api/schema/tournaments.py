"""The shapes of answers about tournaments."""

from drf_spectacular.utils import extend_schema_field
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    FloatField,
    IntegerField,
    JSONField,
    ListField,
    URLField,
)

from games.actions.tournaments.inviting import LineStatus
from games.api.schema.outputs import Shape, User
from games.api.schema.parts import ref, typed
from games.core.registry import GAMES
from games.models import EntryState, Format, LogKind, Stage
from games.scoring.results import ResultKind

_NO_OPTIONS = typed("object", "Antsy has none.", title="NoOptions", additionalProperties=False)


@extend_schema_field({"oneOf": [ref("RaceOptions"), _NO_OPTIONS]}, "TournamentOptions")
class TournamentOptions(JSONField):
    pass


class TournamentSummary(Shape):
    id = CharField()
    name = CharField()
    description = CharField(allow_blank=True)
    director = User()
    game = ChoiceField(list(GAMES))
    options = TournamentOptions()
    format = ChoiceField(Format.values)
    table_size = IntegerField()
    double = BooleanField()
    all_at_once = BooleanField()
    rated = BooleanField()
    turn_seconds = IntegerField(allow_null=True)
    round_seconds = IntegerField(allow_null=True)
    private = BooleanField()
    starts_at = DateTimeField(allow_null=True)
    check_in = BooleanField()
    late_joining = BooleanField()
    allow_bots = BooleanField()
    max_entrants = IntegerField()
    min_rating = IntegerField(allow_null=True)
    max_rating = IntegerField(allow_null=True)
    needs_code = BooleanField()
    entered = IntegerField()
    status = ChoiceField(Stage.values)
    paused = BooleanField()
    version = IntegerField(help_text="Rises with every change.")
    created_at = DateTimeField()


class TournamentList(Shape):
    results = TournamentSummary(many=True)
    next = URLField(allow_null=True)


class Entry(Shape):
    state = ChoiceField(EntryState.values)
    checked_in = BooleanField()


class RoundResult(Shape):
    kind = ChoiceField([kind.value for kind in ResultKind])
    points = FloatField()
    place = IntegerField(allow_null=True)
    table = IntegerField(allow_null=True)
    opponents = ListField(child=CharField())


class Standing(User, Entry):
    place = IntegerField()
    rating = IntegerField()
    points = FloatField()
    buchholz_cut_1 = FloatField(allow_null=True, help_text="Null where it is not used, as below.")
    buchholz = FloatField(allow_null=True)
    sonneborn_berger = FloatField(allow_null=True)
    head_to_head = FloatField(allow_null=True)
    results = RoundResult(many=True, help_text="By round: a row of the crosstable.")


class Standings(Shape):
    results = Standing(many=True)
    next = URLField(allow_null=True)


class Table(Shape):
    number = IntegerField()
    match = CharField()
    players = ListField(child=CharField(), help_text="In seat order.")
    places = ListField(
        child=IntegerField(allow_null=True),
        allow_null=True,
        help_text="Likewise, once it is over. A no-show's is null.",
    )
    corrected = BooleanField()


class Round(Shape):
    number = IntegerField()
    started_at = DateTimeField()
    ends_at = DateTimeField(allow_null=True)
    tables = Table(many=True)
    byes = ListField(child=CharField())


class BracketSlot(Shape):
    feeders = ListField(child=IntegerField(), help_text="Indexes into the round before.")
    players = ListField(child=CharField(allow_null=True))
    match = CharField(allow_null=True)
    winner = CharField(allow_null=True)


class Tournament(TournamentSummary):
    entry_code = CharField(allow_null=True, help_text="For the director.")
    you = Entry(allow_null=True)
    planned_rounds = IntegerField()
    next_round_at = DateTimeField(allow_null=True)
    rounds = Round(many=True)
    standings = Standing(many=True)
    bracket = ListField(child=BracketSlot(many=True), allow_null=True, help_text="By round.")


class Happening(Shape):
    id = IntegerField()
    kind = ChoiceField(LogKind.values)
    text = CharField()
    at = DateTimeField()


class Log(Shape):
    results = Happening(many=True)
    next = URLField(allow_null=True)


class Length(Shape):
    rounds = IntegerField()
    usual_seconds = IntegerField(allow_null=True, help_text="If Antsy's turns take all their time.")
    longest_seconds = IntegerField(allow_null=True)


class ClubRow(Shape):
    line = IntegerField()
    text = CharField()
    finding = ChoiceField([finding.value for finding in LineStatus])
    username = CharField(allow_null=True, help_text="Null for an address, whoever has it.")
    mailed = BooleanField(
        allow_null=True,
        help_text="For an address: whether its holder is told even if they have no account. "
        "False past the daily cap, or if you have no verified address.",
    )


class Club(Shape):
    results = ClubRow(many=True)
    column = IntegerField(help_text="That the usernames were read from, or 0 for all.")
    next = URLField(allow_null=True)
