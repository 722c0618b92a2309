"""The caller's tokens, bot accounts and apps."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from oauth2_provider.models import Application
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import names
from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.integrations import credentials
from games.actions.players.account_deletion import close_account
from games.api.base import OwnEndpoint, token_of
from games.api.fields import Body, Flag, ShortList, Text, Whole, Word
from games.api.paging import listed
from games.api.schema.answers import USERS, answers, list_of
from games.queries.players import authorised_apps
from games.serializers.integrations import (
    AppJson,
    AuthorisationJson,
    BotWithTokenJson,
    IssuedTokenJson,
    RegisteredAppJson,
    TokenJson,
    app_json,
    authorisation_json,
    token_json,
)
from games.serializers.match import user_json

_TOKENS = list_of("Tokens", TokenJson)
_APPS = list_of("Apps", AppJson)
_AUTHORISATIONS = list_of("Authorisations", AuthorisationJson)


class NewToken(Body):
    label = Text(max_length=60)  # type: ignore[assignment]
    scopes = ShortList(child=Word(Scope.values), min_length=1, max_length=20)
    days = Whole(
        min_value=1,
        max_value=credentials.MAX_TOKEN_DAYS,
        allow_null=True,
        required=False,
        help_text="By default it never expires.",
    )


class NewBot(Body):
    username = Text(max_length=100, help_text=names.RULE)


class NewApp(Body):
    name = Text(max_length=60)
    redirect_uris = ShortList(
        child=Text(max_length=500), min_length=1, max_length=credentials.MAX_REDIRECTS
    )
    confidential = Flag(default=False, help_text="It runs on a server, and can keep a secret.")


class KeysEndpoint(OwnEndpoint):
    read_scope = scope = Scope.KEYS


def _tokens(request: Request) -> Response:
    return listed(map(token_json, signed_in(request).tokens.order_by("-pk")))


def _bots(request: Request) -> Response:
    return listed(map(user_json, credentials.bots_of(signed_in(request))))


def _apps(request: Request) -> Response:
    return listed(map(app_json, Application.objects.filter(user=request.user).order_by("-pk")))


def _authorisations(request: Request) -> Response:
    return listed(authorisation_json(*each) for each in authorised_apps(signed_in(request)))


@extend_schema(tags=["keys"])
class Tokens(KeysEndpoint):
    @extend_schema(operation_id="list_tokens", responses=answers(_TOKENS))
    def get(self, request: Request) -> Response:
        """Your personal tokens."""
        return _tokens(request)

    @extend_schema(
        operation_id="make_token", request=NewToken, responses=answers(IssuedTokenJson, 201)
    )
    def post(self, request: Request) -> Response:
        """It can do no more, and last no longer, than the token that makes it."""
        terms, user = NewToken.read(request.data), signed_in(request)
        token, secret = credentials.make_token(user, timezone.now(), **terms, by=token_of(request))
        return Response(IssuedTokenJson(**token_json(token), token=secret), 201)


@extend_schema(tags=["keys"])
class OneToken(KeysEndpoint):
    @extend_schema(operation_id="revoke_token", responses=answers(_TOKENS))
    def delete(self, request: Request, id: int) -> Response:
        """Also closes its sockets and streams."""
        credentials.revoke_token(signed_in(request), id)
        return _tokens(request)


@extend_schema(tags=["keys"])
class Bots(KeysEndpoint):
    @extend_schema(operation_id="list_bots", responses=answers(USERS))
    def get(self, request: Request) -> Response:
        """The bot accounts that you own."""
        return _bots(request)

    @extend_schema(
        operation_id="make_bot", request=NewBot, responses=answers(BotWithTokenJson, 201)
    )
    def post(self, request: Request) -> Response:
        """An account for a program, and its token."""
        bot, token = credentials.make_bot(
            signed_in(request), timezone.now(), **NewBot.read(request.data)
        )
        return Response(BotWithTokenJson(**user_json(bot), token=token), 201)


@extend_schema(tags=["keys"])
class OneBot(KeysEndpoint):
    @extend_schema(operation_id="delete_bot", responses=answers(USERS))
    def delete(self, request: Request, username: str) -> Response:
        """Resigns its matches and deletes it, for good."""
        close_account(credentials.own_bot(signed_in(request), username), timezone.now())
        return _bots(request)


@extend_schema(tags=["keys"])
class BotToken(KeysEndpoint):
    @extend_schema(
        operation_id="renew_bot_token", request=None, responses=answers(BotWithTokenJson, 201)
    )
    def post(self, request: Request, username: str) -> Response:
        """A new token, which revokes the old."""
        Body.read(request.data)
        bot = credentials.own_bot(signed_in(request), username)
        token = credentials.renew_bot_token(bot)
        return Response(BotWithTokenJson(**user_json(bot), token=token), 201)


@extend_schema(tags=["keys"])
class Apps(KeysEndpoint):
    @extend_schema(operation_id="list_apps", responses=answers(_APPS))
    def get(self, request: Request) -> Response:
        """The OAuth apps that you have registered."""
        return _apps(request)

    @extend_schema(
        operation_id="register_app", request=NewApp, responses=answers(RegisteredAppJson, 201)
    )
    def post(self, request: Request) -> Response:
        """Registers one, for the authorisation code flow with PKCE."""
        app, secret = credentials.register_app(signed_in(request), **NewApp.read(request.data))
        return Response(RegisteredAppJson(**app_json(app), client_secret=secret), 201)


@extend_schema(tags=["keys"])
class OneApp(KeysEndpoint):
    @extend_schema(operation_id="delete_app", responses=answers(_APPS))
    def delete(self, request: Request, client_id: str) -> Response:
        """Also revokes every token that it holds."""
        credentials.delete_app(signed_in(request), client_id)
        return _apps(request)


@extend_schema(tags=["keys"])
class Authorisations(KeysEndpoint):
    @extend_schema(operation_id="list_authorisations", responses=answers(_AUTHORISATIONS))
    def get(self, request: Request) -> Response:
        """The apps that you have let act for you."""
        return _authorisations(request)


@extend_schema(tags=["keys"])
class OneAuthorisation(KeysEndpoint):
    @extend_schema(operation_id="revoke_authorisation", responses=answers(_AUTHORISATIONS))
    def delete(self, request: Request, client_id: str) -> Response:
        """Revokes that app's tokens for you."""
        credentials.revoke_apps(signed_in(request), client_id)
        return _authorisations(request)
