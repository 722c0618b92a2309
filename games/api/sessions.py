"""The browsers in which the caller is signed in."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.devices import devices_of, sign_out
from accounts.requests import signed_in
from games.api.base import token_of
from games.api.credentials import KeysEndpoint
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.serializers.sessions import SessionJson, sessions_json

_SESSIONS = list_of("Sessions", SessionJson)


def _own_key(request: Request) -> str | None:
    return None if token_of(request) else request.session.session_key


def _sessions(request: Request) -> Response:
    return listed(sessions_json(signed_in(request), _own_key(request)))


@extend_schema(tags=["keys"])
class Sessions(KeysEndpoint):
    @extend_schema(operation_id="list_sessions", responses=answers(_SESSIONS))
    def get(self, request: Request) -> Response:
        """The browsers in which you are signed in, the last seen first."""
        return _sessions(request)

    @extend_schema(operation_id="end_other_sessions", responses=answers(_SESSIONS))
    def delete(self, request: Request) -> Response:
        """Signs out every browser but the one that asks, and ends their sockets and push."""
        own = _own_key(request)
        sign_out(each for each in devices_of(signed_in(request)) if each.session_key != own)
        return _sessions(request)


@extend_schema(tags=["keys"])
class OneSession(KeysEndpoint):
    @extend_schema(operation_id="end_session", responses=answers(_SESSIONS))
    def delete(self, request: Request, id: int) -> Response:
        """Signs that browser out, and ends its sockets and push."""
        sign_out(each for each in devices_of(signed_in(request)) if each.pk == id)
        return _sessions(request)
