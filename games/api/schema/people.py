"""The shapes of answers about players, their settings and their notices."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
    RegexField,
    URLField,
)

from accounts.models import RelationKind
from games.api.schema.outputs import Shape, User, keyed
from games.core.registry import GAMES
from games.models import NoticeKind, Reason, Room
from games.queries.ratings import Unlisted


def _time_of_day(help_text: str = "") -> RegexField:
    return RegexField(r"^\d\d:\d\d$", allow_null=True, help_text=help_text)


class Rating(Shape):
    rating = IntegerField(help_text="1500 + 30 (mu - 25).")
    mu = FloatField()
    sigma = FloatField()
    games = IntegerField()
    provisional = BooleanField()


class Leader(User, Rating):
    place = IntegerField()


class Listing(Shape):
    unlisted_because = ListField(child=ChoiceField([reason.value for reason in Unlisted]))
    opponents_needed = IntegerField(help_text="How many more different ones, in rated matches.")


class Leaderboard(Shape):
    results = Leader(many=True)
    next = URLField(allow_null=True)


class RatingChange(Shape):
    at = DateTimeField()
    before = IntegerField()
    after = IntegerField()


class RatingHistory(Shape):
    results = RatingChange(many=True)
    next = URLField(allow_null=True)


class Record(Shape):
    played = IntegerField()
    won = IntegerField()


class HeadToHead(Shape):
    ahead = IntegerField(help_text="Matches in which the caller was placed higher.")
    level = IntegerField()
    behind = IntegerField()


class Profile(User):
    owner = CharField(allow_null=True, help_text="The person behind a bot account.")
    closed = BooleanField(help_text="Suspended or deleted.")
    joined_at = DateTimeField(allow_null=True)
    vacation_until = DateTimeField(allow_null=True)
    ratings = keyed("RatingByGame", list(GAMES), Rating())()
    leaderboards = keyed("ListingByGame", list(GAMES), Listing())()
    records = keyed("RecordByGame", list(GAMES), Record())()
    head_to_head = keyed("HeadToHeadByGame", list(GAMES), HeadToHead())(allow_null=True)
    relations = ListField(child=ChoiceField(RelationKind.values), help_text="The caller's choices.")


class UserList(Shape):
    results = User(many=True)
    next = URLField(allow_null=True)


class Channels(Shape):
    inbox = BooleanField()
    email = BooleanField()
    push = BooleanField()


class Preferences(Shape):
    time_zone = CharField(allow_null=True)
    birth_year = IntegerField(allow_null=True)
    auto_vacation = BooleanField()
    notices = keyed("ChannelsByNotice", NoticeKind.values, Channels())()
    digest_at = _time_of_day("When the day's one mail goes out.")
    quiet_from = _time_of_day()
    quiet_until = _time_of_day()
    mail_seen_turns = BooleanField()


class Vacation(Shape):
    until = DateTimeField(allow_null=True, help_text="When a running one would use the balance up.")
    seconds_left = IntegerField()
    seconds_a_year = IntegerField()


class Counts(Shape):
    my_turn = IntegerField()
    unread = IntegerField()
    table = CharField(allow_null=True, help_text="Your running race in a tournament.")


class Notice(Shape):
    id = IntegerField()
    kind = ChoiceField(NoticeKind.values)
    text = CharField()
    path = CharField(help_text="The page that it is about.")
    match = CharField(allow_null=True)
    tournament = CharField(allow_null=True)
    at = DateTimeField()
    read = BooleanField()


class NoticeList(Shape):
    results = Notice(many=True)
    next = URLField(allow_null=True)


class Device(Shape):
    id = IntegerField()
    endpoint = CharField()
    service = CharField()
    created_at = DateTimeField()


class Devices(Shape):
    public_key = CharField(help_text="The `applicationServerKey` to subscribe with.")
    results = Device(many=True)
    next = URLField(allow_null=True)


class Message(Shape):
    id = IntegerField()
    match = CharField()
    room = ChoiceField(Room.values)
    author = User()
    text = CharField()
    at = DateTimeField()


class Chat(Shape):
    room = ChoiceField(Room.values)
    results = Message(many=True)
    next = URLField(allow_null=True)


class Note(Shape):
    text = CharField(allow_blank=True)


class Report(Shape):
    id = IntegerField()
    player = CharField()
    reason = ChoiceField(Reason.values)
    text = CharField(allow_blank=True)
    match = CharField(allow_null=True)
    at = DateTimeField()
