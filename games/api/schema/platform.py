"""The shapes of answers about events, tokens, bots, apps and webhooks."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
    URLField,
)

from accounts.scopes import Scope
from games.api.schema.outputs import Allowance, SegmentName, Shape, TileName, User
from games.models import EventType
from games.outbound.webhooks import ERRORS

_ONCE = "Shown only this once."


class Event(Shape):
    id = CharField(help_text="Also the cursor just after it.")
    type = ChoiceField(EventType.values)
    match = CharField(allow_null=True)
    tournament = CharField(allow_null=True)
    at = DateTimeField()


class Events(Shape):
    results = Event(many=True)
    cursor = CharField()


class Ticket(Shape):
    ticket = CharField()
    expires_in = IntegerField(help_text="Seconds.")


class Token(Shape):
    id = IntegerField()
    label = CharField()  # type: ignore[assignment]
    scopes = ListField(child=ChoiceField(Scope.values))
    created_at = DateTimeField()
    expires_at = DateTimeField(allow_null=True)
    last_used_at = DateTimeField(allow_null=True)


class IssuedToken(Token):
    token = CharField(help_text=_ONCE)


class Tokens(Shape):
    results = Token(many=True)
    next = URLField(allow_null=True)


class BotWithToken(User):
    token = CharField(help_text=_ONCE)


class App(Shape):
    client_id = CharField()
    name = CharField()
    redirect_uris = ListField(child=CharField())
    confidential = BooleanField()


class RegisteredApp(App):
    client_secret = CharField(allow_null=True, help_text=_ONCE)


class Apps(Shape):
    results = App(many=True)
    next = URLField(allow_null=True)


class Authorisation(Shape):
    client_id = CharField()
    name = CharField()
    scopes = ListField(child=ChoiceField(Scope.values))


class Authorisations(Shape):
    results = Authorisation(many=True)
    next = URLField(allow_null=True)


class Webhook(Shape):
    id = IntegerField()
    url = CharField()
    types = ListField(
        child=ChoiceField(EventType.values), allow_null=True, help_text="Null is all."
    )
    active = BooleanField()
    failures = IntegerField(help_text="In a row.")
    retry_at = DateTimeField(allow_null=True)
    created_at = DateTimeField()


class AddedWebhook(Webhook):
    secret = CharField(help_text=_ONCE)


class Webhooks(Shape):
    results = Webhook(many=True)
    next = URLField(allow_null=True)


class Delivery(Shape):
    message_id = CharField(help_text="The `webhook-id` header, the same in each attempt.")
    type = ChoiceField([*EventType.values, "test"])
    succeeded = BooleanField()
    status = IntegerField(allow_null=True)
    error = ChoiceField(ERRORS, allow_null=True)
    at = DateTimeField()


class Deliveries(Shape):
    results = Delivery(many=True)
    next = URLField(allow_null=True)


class RondelSegment(Shape):
    name = SegmentName()
    colour = CharField()
    actions = Allowance(many=True)
    rolls_die = BooleanField()


class Ruleset(Shape):
    name = CharField()
    round_limit = IntegerField()
    chambers = ListField(child=TileName())
    segments = RondelSegment(many=True, help_text="Clockwise.")
