"""The shape of everything that the site holds about a player."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    ListField,
)

from accounts.models import RelationKind
from games.api.schema import people, platform
from games.api.schema.outputs import AnyHistoryEntry, Match, Shape, keyed
from games.api.schema.speedy_ants import PracticeRun
from games.models import EntryState


class ExportedEmail(Shape):
    email = CharField()
    verified = BooleanField()


class ExportedNote(people.Note):
    match = CharField()


class ExportedEntry(Shape):
    tournament = CharField()
    name = CharField()
    state = ChoiceField(EntryState.values)


class ExportedTournament(Shape):
    id = CharField()
    name = CharField()
    description = CharField()


class ExportedMatch(Shape):
    match = Match()
    history = ListField(child=AnyHistoryEntry())


class Export(Shape):
    format = CharField(help_text="`antsite-export-1`.")
    exported_at = DateTimeField()
    profile = people.Profile()
    emails = ExportedEmail(many=True)
    last_sign_in = DateTimeField(allow_null=True)
    language = CharField(allow_null=True)
    second_factors = ListField(child=CharField())
    tokens = platform.Token(
        many=True, required=False, help_text="With `keys`, as are the next four."
    )
    bots = ListField(child=CharField(), required=False)
    apps = platform.App(many=True, required=False)
    authorisations = platform.Authorisation(many=True, required=False)
    webhooks = platform.Webhook(many=True, required=False)
    preferences = people.Preferences()
    vacation = people.Vacation()
    relations = keyed("NamesByRelation", RelationKind.values, ListField(child=CharField()))()
    push_devices = people.Device(many=True)
    notices = people.Notice(many=True)
    notes = ExportedNote(many=True)
    messages = people.Message(many=True)
    reports = people.Report(many=True)
    tournaments_entered = ExportedEntry(many=True)
    tournaments_directed = ExportedTournament(many=True)
    practice = PracticeRun(many=True)
    matches = ExportedMatch(many=True)
