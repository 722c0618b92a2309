"""Events, and a player's tokens, apps and webhooks, as JSON. No secret is read here."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from django.db.models import F
from oauth2_provider.models import Application

from accounts.models import ApiToken
from accounts.scopes import Scope
from games.core.shapes import Time, doc, words
from games.models import (
    ClubEventType,
    ClubMessage,
    Delivery,
    EventType,
    FeedEvent,
    Match,
    Webhook,
    WebhookFormat,
)
from games.queries.match import as_loaded, with_people
from games.serializers.encoding import as_text, from_row
from games.serializers.match import MatchJson, UserJson, match_json

_MOST_TURNS = 10
WEBHOOK_TYPES = list(dict.fromkeys([*EventType.values, *ClubEventType.values]))
EventName = Annotated[str, words("EventType", WEBHOOK_TYPES)]
Scopes = list[Annotated[str, words("Scope", Scope)]]
Secret = Annotated[str, doc("Shown only this once.")]


class EventJson(TypedDict):
    id: Annotated[str, doc("Also the cursor just after it.")]
    type: EventName
    match: str | None
    tournament: str | None
    at: Time


class ClubEventJson(TypedDict):
    id: str
    type: str
    club: str
    tournament: str | None
    round: int | None
    league: str | None
    season: int | None
    text: str | None
    at: Time


class EventsJson(TypedDict):
    results: list[EventJson]
    cursor: str
    turns: NotRequired[
        Annotated[list[MatchJson], doc("Up to ten matches of these events that await your turn.")]
    ]


class TicketJson(TypedDict):
    ticket: str
    expires_in: Annotated[int, doc("Seconds.")]


class TokenJson(TypedDict):
    id: int
    label: str
    scopes: Scopes
    created_at: Time
    expires_at: Time | None
    last_used_at: Time | None


class IssuedTokenJson(TokenJson):
    token: Secret


class BotWithTokenJson(UserJson):
    token: Secret


class AppJson(TypedDict):
    client_id: str
    name: str
    redirect_uris: list[str]
    confidential: bool


class RegisteredAppJson(AppJson):
    client_secret: Secret | None


class AuthorisationJson(TypedDict):
    client_id: str
    name: str
    scopes: Scopes


class WebhookJson(TypedDict):
    id: int
    url: str
    format: Annotated[str, words("WebhookFormat", WebhookFormat)]
    club: Annotated[str | None, doc("Whose news it gets. Null for your own events.")]
    types: Annotated[list[EventName] | None, doc("Null is all.")]
    active: bool
    failures: Annotated[int, doc("In a row.")]
    retry_at: Time | None
    created_at: Time


class AddedWebhookJson(WebhookJson):
    secret: Secret


class DeliveryJson(TypedDict):
    message_id: Annotated[str, doc("The `webhook-id` header, the same in each attempt.")]
    type: Annotated[str, words("DeliveryType", [*WEBHOOK_TYPES, "test"])]
    succeeded: bool
    status: int | None
    error: Annotated[str | None, words("DeliveryError", ["address_refused", "no_answer"])]
    at: Time


def event_json(event: FeedEvent) -> EventJson:
    about = {"match": event.match_id, "tournament": event.tournament_id}
    return from_row(EventJson, event, id=str(event.number), **about)


def club_event_json(message: ClubMessage) -> ClubEventJson:
    season, announcement = message.season, message.announcement
    return from_row(
        ClubEventJson,
        message,
        id=str(message.pk),
        club=message.webhook.club_id,
        tournament=message.tournament_id,
        league=season and season.league_id,
        season=season and season.number,
        text=announcement and announcement.text,
    )


def feed_json(events: Sequence[FeedEvent], cursor: int, *, with_turns: bool = False) -> EventsJson:
    feed = EventsJson(results=[event_json(event) for event in events], cursor=str(cursor))
    if with_turns:
        feed["turns"] = _turns_json([each for each in events if each.type == EventType.YOUR_TURN])
    return feed


def _turns_json(events: Sequence[FeedEvent]) -> list[MatchJson]:
    if not events:
        return []
    mover = events[0].user_id
    due = Match.objects.filter(pk__in=[event.match_id for event in events], to_move=mover)
    soonest = with_people(due).order_by(F("deadline").asc(nulls_last=True), "id")[:_MOST_TURNS]
    return [match_json(as_loaded(match), mover) for match in soonest]


def server_sent(events: Sequence[FeedEvent], cursor: int) -> str:
    """With none, just the cursor: that keeps the line open, and lets a client resume from it."""
    blocks = (f"id: {event.number}\ndata: {as_text(event_json(event))}\n\n" for event in events)
    return "".join(blocks) or f"id: {cursor}\n\n"


def token_json(token: ApiToken) -> TokenJson:
    return from_row(TokenJson, token, scopes=token.granted)


def app_json(app: Application) -> AppJson:
    has_secret = app.client_type == Application.CLIENT_CONFIDENTIAL
    return from_row(AppJson, app, redirect_uris=app.redirect_uris.split(), confidential=has_secret)


def authorisation_json(app: Application, scopes: Sequence[str]) -> AuthorisationJson:
    return from_row(AuthorisationJson, app, scopes=list(scopes))


def webhook_json(webhook: Webhook) -> WebhookJson:
    return from_row(WebhookJson, webhook, club=webhook.club_id)


def added_webhook_json(webhook: Webhook) -> AddedWebhookJson:
    return from_row(AddedWebhookJson, webhook, club=webhook.club_id)


def delivery_json(delivery: Delivery) -> DeliveryJson:
    return from_row(DeliveryJson, delivery, error=delivery.error or None)
