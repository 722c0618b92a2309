"""Bot accounts: who is online, and the ladder."""

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.players.presence import announce, go_offline
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import Body, Flag, Page, Whole, Word
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.core.paces import USUAL_PACE
from games.core.registry import GAMES, game_names
from games.models.match import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.queries.presence import bot_accounts, described, ladder
from games.queries.strangers import hidden_from
from games.serializers.encoding import from_row, time_json
from games.serializers.presence import BotAccountJson, PresenceJson, RungJson, bot_json, rung_json


class BotFilter(Page):
    online = serializers.BooleanField(required=False, allow_null=True, default=None)


class BeOnline(Body):
    game = Word(game_names(is_live=False))
    max_matches = Whole(min_value=1, max_value=1000, default=100, help_text="At once.")
    challenges = Flag(default=True, help_text="It accepts anybody's casual table for two.")
    turn_seconds = Whole(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        default=USUAL_PACE.turn_seconds,
        help_text="The clock of such a table.",
    )
    ladder = Flag(default=False, help_text="It is to be dealt rated matches.")


class Bots(Endpoint):
    @extend_schema(
        operation_id="find_bots",
        tags=["players"],
        parameters=[BotFilter],
        responses=answers(list_of("BotAccountList", BotAccountJson)),
    )
    def get(self, request: Request) -> Response:
        """Bot accounts, by name."""
        wanted, now = BotFilter.read(request.query_params), timezone.now()
        bots = bot_accounts(now, online=wanted["online"]).exclude(hidden_from(viewer(request)))
        page, following = page_of(bots, request, "username", wanted["limit"])
        return listed(map(bot_json, described(page, viewer(request), now)), following)


class Ladder(Endpoint):
    @extend_schema(
        operation_id="get_ladder",
        tags=["players"],
        parameters=[OpenApiParameter("game", location="path", enum=list(GAMES))],
        responses=answers(list_of("Ladder", RungJson)),
    )
    def get(self, request: Request, game: str) -> Response:
        """The best hundred bots that have been on the ladder in the last 30 days."""
        return listed(rung_json(*rung) for rung in ladder(game, viewer(request), timezone.now()))


@extend_schema(tags=["players"], responses=answers(PresenceJson))
class MyPresence(OwnEndpoint):
    scope = Scope.PLAY

    @extend_schema(operation_id="be_online", request=BeOnline)
    def put(self, request: Request) -> Response:
        """Lists a bot account as online for 45 seconds, and may deal it a ladder match."""
        presence = announce(signed_in(request), timezone.now(), **BeOnline.read(request.data))
        return Response(from_row(PresenceJson, presence))

    @extend_schema(operation_id="go_offline")
    def delete(self, request: Request) -> Response:
        """Ends that at once. Its matches go on."""
        go_offline(signed_in(request), now := timezone.now())
        return Response(PresenceJson(online_until=time_json(now), ladder=False))
