"""Safe mode, for an account or a club, and its set phrases."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.clubs import safe_mode as of_club
from games.actions.players import safe_mode as of_account
from games.api.base import Endpoint, OwnEndpoint, token_of
from games.api.clubs import whole
from games.api.fields import Body, Flag, Text
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.errors import ClubFull, Forbidden
from games.serializers.clubs import ClubDetailsJson
from games.serializers.safe_mode import PhraseJson, SafeModeJson, phrases_json, safe_mode_json


class SetSafeMode(Body):
    on = Flag()
    password = Text(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="To turn it off, which needs a browser's session: no token can.",
    )


class Phrases(Endpoint):
    read_scope = None

    @extend_schema(
        operation_id="list_phrases",
        tags=["matches"],
        responses=answers(list_of("Phrases", PhraseJson)),
    )
    def get(self, request: Request) -> Response:
        """The set phrases, which anybody can say in any chat."""
        return listed(phrases_json())


@extend_schema(tags=["account"], responses=answers(SafeModeJson))
class MySafeMode(OwnEndpoint):
    scope = Scope.ACCOUNT

    @extend_schema(operation_id="get_safe_mode")
    def get(self, request: Request) -> Response:
        """Whether you are in safe mode, and who else keeps you in it."""
        return Response(safe_mode_json(signed_in(request)))

    @extend_schema(operation_id="set_safe_mode", request=SetSafeMode)
    def put(self, request: Request) -> Response:
        """Only the password that you have when it goes on can turn it off."""
        wanted, user = _read(request), signed_in(request)
        if wanted["on"]:
            of_account.turn_on(user, timezone.now())
        else:
            of_account.turn_off(user, wanted["password"], timezone.now())
        return Response(safe_mode_json(user))


class ClubSafeMode(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="set_club_safe_mode",
        request=SetSafeMode,
        responses=answers(ClubDetailsJson, refusals=[ClubFull]),
    )
    def put(self, request: Request, id: str) -> Response:
        """For owners. It keeps every ordinary member in safe mode, all over the site."""
        wanted, owner, now = _read(request), signed_in(request), timezone.now()
        if wanted["on"]:
            return whole(of_club.turn_on(id, owner, now), request)
        return whole(of_club.turn_off(id, owner, wanted["password"], now), request)


def _read(request: Request) -> dict[str, Any]:
    wanted = SetSafeMode.read(request.data)
    if not wanted["on"] and token_of(request):
        raise Forbidden(gettext("A token cannot turn safe mode off. Sign in to the site for that."))
    return wanted
