"""The caller's feed of events, and the tickets with which a browser opens streams and sockets."""

from django.http import HttpResponse
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from accounts.tokens import TICKET_SECONDS, digest, issue_ticket
from games.actions.integrations.feed import SCOPE_KEY, Wait, number_events, read_feed
from games.api.authentication import BearerAuthentication, TicketAuthentication
from games.api.base import OwnEndpoint, token_of
from games.api.fields import Body, Input
from games.api.schema.answers import answers, file_answers
from games.errors import CursorExpired, Invalid
from games.serializers.integrations import EventsJson, TicketJson, feed_json, server_sent

LONGEST_WAIT_SECONDS = 60
STREAM_SECONDS = 12 * 3600
_STREAM = "text/event-stream"


class Resuming(Input):
    after = serializers.RegexField(
        r"^[0-9]{1,15}$", required=False, help_text="A cursor. By default the oldest event kept."
    )


class Polling(Resuming):
    wait = serializers.FloatField(
        min_value=0,
        default=0,
        help_text=f"Seconds, if there is none. At most {LONGEST_WAIT_SECONDS} count.",
    )
    from_now = serializers.BooleanField(default=False, help_text="Without `after`: skip the past.")
    with_turns = serializers.BooleanField(default=False, help_text="Adds `turns` to the answer.")


@extend_schema(tags=["events"])
class Events(OwnEndpoint):
    authentication_classes = [BearerAuthentication, TicketAuthentication, SessionAuthentication]

    @extend_schema(
        operation_id="list_events",
        parameters=[Polling],
        responses=answers(EventsJson, refusals=[CursorExpired]),
    )
    def get(self, request: Request) -> HttpResponse:
        """Your events, oldest first, up to 100. Reading uses nothing up."""
        if request.headers.get("Accept", "").startswith(_STREAM):
            return _stream(request)
        wanted = Polling.read(request.query_params)
        user_id, after, with_turns = signed_in(request).pk, _cursor(wanted), wanted["with_turns"]
        if after is None and wanted["from_now"]:
            after = number_events(user_id)
        events, cursor = read_feed(user_id, after)
        if not events and wanted["wait"] > 0:
            seconds = min(wanted["wait"], LONGEST_WAIT_SECONDS)
            _go_on_waiting(request, cursor, seconds, with_turns=with_turns)
        return Response(feed_json(events, cursor, with_turns=with_turns))


class Stream(Events):
    @extend_schema(
        operation_id="stream_events",
        tags=["events"],
        parameters=[Resuming, OpenApiParameter("Last-Event-ID", location="header")],
        responses=file_answers(_STREAM, [CursorExpired]),
    )
    def get(self, request: Request) -> HttpResponse:
        """The same as Server-Sent Events, each with an `Event` as its data."""
        return _stream(request)


class Tickets(OwnEndpoint):
    scope = Scope.READ

    @extend_schema(
        operation_id="get_ticket",
        tags=["events"],
        request=None,
        responses=answers(TicketJson, 201),
    )
    def post(self, request: Request) -> Response:
        """Stands in for your token once, as `?ticket=` on a socket or on the events."""
        Body.read(request.data)
        if (access := token_of(request)) is None:
            raise Invalid(gettext("A ticket stands in for a token. A session needs none."))
        return Response(TicketJson(ticket=issue_ticket(access), expires_in=TICKET_SECONDS), 201)


def _stream(request: Request) -> HttpResponse:
    # A browser that reconnects repeats its first URL, so the header is the newer of the two.
    last_seen = request.headers.get("Last-Event-ID")
    wanted = Resuming.read({"after": last_seen} if last_seen else request.query_params)
    events, cursor = read_feed(signed_in(request).pk, _cursor(wanted))
    _go_on_waiting(request, cursor, STREAM_SECONDS, is_stream=True)
    return HttpResponse(server_sent(events, cursor), _STREAM, headers={"X-Accel-Buffering": "no"})


def _cursor(wanted: dict[str, str]) -> int | None:
    return int(wanted["after"]) if "after" in wanted else None


def _go_on_waiting(
    request: Request,
    cursor: int,
    seconds: float,
    *,
    is_stream: bool = False,
    with_turns: bool = False,
) -> None:
    access, user_id = token_of(request), signed_in(request).pk
    session_key = None if access else request.session.session_key
    key = access.digest if access else digest(session_key or "")
    waits = request.META.get("asgi.scope", {}).get(SCOPE_KEY, [])
    waits.append(Wait(user_id, key, session_key, cursor, seconds, is_stream, with_turns))
