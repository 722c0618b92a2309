"""The caller's webhooks, and those of the clubs that they organise."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from games.actions.integrations import webhooks
from games.api.credentials import KeysEndpoint
from games.api.fields import Body, Flag, Input, Page, ShortList, Text, Word
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.errors import NotFound
from games.models import WebhookFormat
from games.serializers.integrations import (
    WEBHOOK_TYPES,
    AddedWebhookJson,
    DeliveryJson,
    WebhookJson,
    added_webhook_json,
    delivery_json,
    webhook_json,
)

_WEBHOOKS = list_of("Webhooks", WebhookJson)


class NewWebhook(Body):
    url = Text(max_length=2000, help_text="A public https address.")
    types = ShortList(
        child=Word(WEBHOOK_TYPES),
        min_length=1,
        max_length=30,
        required=False,
        help_text="By default all.",
    )
    format = Word(
        WebhookFormat.values,
        required=False,
        help_text="By default `standard`, unless the address is Discord's or Slack's.",
    )
    club = Text(max_length=12, required=False, help_text="For a club's news, not your events.")


class Whose(Input):
    club = Text(max_length=12, required=False, help_text="A club that you organise.")


class Switch(Body):
    active = Flag()


def _all(request: Request, club: str | None = None) -> Response:
    return listed(map(webhook_json, webhooks.webhooks_of(signed_in(request), club)))


@extend_schema(tags=["events"])
class Webhooks(KeysEndpoint):
    @extend_schema(
        operation_id="list_webhooks",
        parameters=[Whose],
        responses=answers(_WEBHOOKS, refusals=[NotFound]),
    )
    def get(self, request: Request) -> Response:
        """Your webhooks, or a club's."""
        return _all(request, **Whose.read(request.query_params))

    @extend_schema(
        operation_id="add_webhook",
        request=NewWebhook,
        responses=answers(AddedWebhookJson, 201, refusals=[NotFound]),
    )
    def post(self, request: Request) -> Response:
        """It is sent your events, or a club's news, from now on and in order."""
        terms = NewWebhook.read(request.data)
        webhook = webhooks.add_webhook(signed_in(request), timezone.now(), **terms)
        return Response(added_webhook_json(webhook), 201)


@extend_schema(tags=["events"])
class OneWebhook(KeysEndpoint):
    @extend_schema(operation_id="switch_webhook", request=Switch, responses=answers(WebhookJson))
    def patch(self, request: Request, id: int) -> Response:
        """Disables it, or enables it again, after which it catches up."""
        switched = webhooks.set_active(signed_in(request), id, **Switch.read(request.data))
        return Response(webhook_json(switched))

    @extend_schema(operation_id="delete_webhook", responses=answers(_WEBHOOKS))
    def delete(self, request: Request, id: int) -> Response:
        """With its log."""
        webhook = webhooks.own_webhook(signed_in(request), id)
        webhook.delete()
        return _all(request, webhook.club_id)


@extend_schema(tags=["events"])
class Test(KeysEndpoint):
    @extend_schema(operation_id="test_webhook", request=None, responses=answers(WebhookJson, 202))
    def post(self, request: Request, id: int) -> Response:
        """Has a `test` message sent, once. Its outcome appears among the deliveries."""
        Body.read(request.data)
        return Response(
            webhook_json(webhooks.request_test(signed_in(request), id, timezone.now())), 202
        )


@extend_schema(tags=["events"])
class Deliveries(KeysEndpoint):
    @extend_schema(
        operation_id="list_deliveries",
        parameters=[Page],
        responses=answers(list_of("Deliveries", DeliveryJson)),
    )
    def get(self, request: Request, id: int) -> Response:
        """Each attempt of the last 30 days, newest first."""
        log = webhooks.own_webhook(signed_in(request), id).deliveries.all()
        page, following = page_of(log, request, "-pk", Page.read(request.query_params)["limit"])
        return listed([delivery_json(each) for each in page], following)
