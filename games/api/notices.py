"""The inbox, and the devices that notices are pushed to."""

from typing import Annotated

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.notices.pushing import DEVICE_IN_SESSION, add_device, remove_device
from games.actions.notices.writing import mark_read
from games.api.base import OwnEndpoint
from games.api.fields import MAX_ID, Body, Input, Page, ShortList, Text, Whole
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.core.shapes import doc
from games.models import Channel
from games.outbound.vapid import public_key
from games.queries.notices import counts, current_notices, with_subjects
from games.serializers.encoding import from_row
from games.serializers.notices import CountsJson, NoticeJson, notice_json
from games.serializers.players import DeviceJson, device_json

_KEY = Annotated[str, doc("The `applicationServerKey` to subscribe with.")]
_DEVICES = list_of("Devices", DeviceJson, public_key=_KEY)


class NoticeFilter(Page):
    unread = serializers.BooleanField(default=False)


class Reading(Body):
    match = Text(max_length=12, required=False, help_text="You have seen this match's board.")
    tournament = Text(max_length=12, required=False)
    ids = ShortList(child=Whole(min_value=0, max_value=MAX_ID), max_length=100, required=False)


class SubscriptionKeys(Input):
    p256dh = Text(max_length=100)
    auth = Text(max_length=30)


class Subscription(Input):
    """A browser's `PushSubscription.toJSON()`. Its other fields are ignored."""

    endpoint = Text(max_length=2000)
    keys = SubscriptionKeys()


@extend_schema(tags=["notices"])
class Notices(OwnEndpoint):
    @extend_schema(
        operation_id="list_notices",
        parameters=[NoticeFilter],
        responses=answers(list_of("NoticeList", NoticeJson)),
    )
    def get(self, request: Request) -> Response:
        """Newest first. Each match has only its latest, and one whose cause has passed is gone."""
        wanted = NoticeFilter.read(request.query_params)
        reader = signed_in(request)
        notices = with_subjects(current_notices(reader, Channel.INBOX), reader)
        if wanted["unread"]:
            notices = notices.filter(is_read=False)
        page, following = page_of(notices, request, "-at", wanted["limit"])
        return listed([notice_json(notice) for notice in page], following)


@extend_schema(tags=["notices"])
class Read(OwnEndpoint):
    scope = Scope.READ

    @extend_schema(operation_id="read_notices", request=Reading, responses=answers(CountsJson))
    def post(self, request: Request) -> Response:
        """Marks all your notices read, or those named. They are then not mailed or pushed."""
        user = signed_in(request)
        mark_read(user, **Reading.read(request.data))
        return Response(from_row(CountsJson, counts(user)))


@extend_schema(tags=["notices"])
class Counts(OwnEndpoint):
    @extend_schema(operation_id="get_counts", responses=answers(CountsJson))
    def get(self, request: Request) -> Response:
        """How many matches and notices are waiting for you. `/ws/me` sends the same."""
        return Response(from_row(CountsJson, counts(signed_in(request))))


@extend_schema(tags=["notices"])
class Devices(OwnEndpoint):
    scope = Scope.ACCOUNT
    read_scope = Scope.ACCOUNT

    @extend_schema(operation_id="list_push_devices", responses=answers(_DEVICES))
    def get(self, request: Request) -> Response:
        """Your Web Push subscriptions, and the site's key."""
        return _devices(signed_in(request))

    @extend_schema(
        operation_id="add_push_device", request=Subscription, responses=answers(DeviceJson, 201)
    )
    def post(self, request: Request) -> Response:
        """Subscribes a browser. Its endpoint must be a public https address."""
        sent = Subscription.read(request.data)
        device = add_device(
            signed_in(request), sent["endpoint"], now=timezone.now(), **sent["keys"]
        )
        if request.session.session_key:
            request.session[DEVICE_IN_SESSION] = device.pk
        return Response(device_json(device), 201)


@extend_schema(tags=["notices"])
class OneDevice(OwnEndpoint):
    scope = Scope.ACCOUNT

    @extend_schema(operation_id="remove_push_device", responses=answers(_DEVICES))
    def delete(self, request: Request, id: int) -> Response:
        """Removing one that is gone is harmless."""
        remove_device(signed_in(request), id)
        return _devices(signed_in(request))


def _devices(user: User) -> Response:
    devices = user.push_devices.order_by("-created_at")
    return listed(map(device_json, devices), public_key=public_key())
