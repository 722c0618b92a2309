"""Other players: finding them, and following, muting, blocking or reporting them."""

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import RelationKind, User
from accounts.relations import related
from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.players.relations import relate, unrelate
from games.actions.players.reporting import report
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import MAX_ID, Body, Page, Text, Whole, Word
from games.api.paging import listed, page_of
from games.api.schema.answers import USERS, answers
from games.errors import NotFound
from games.models import Reason
from games.models.report import MAX_REPORT
from games.queries.players import player_named, players_starting, profile_named
from games.queries.strangers import is_hidden
from games.serializers.match import user_json
from games.serializers.players import (
    ProfileJson,
    ReportJson,
    bare_profile_json,
    profile_json,
    report_json,
)

_KIND = OpenApiParameter("kind", location="path", enum=RelationKind.values)


class Search(Page):
    q = serializers.CharField(max_length=100, help_text="How the name starts.")


class NewReport(Body):
    """Give a `player`, or else one of the things from `tournament` on."""

    player = Text(max_length=100, required=False)
    reason = Word(Reason.values)
    text = Text(max_length=MAX_REPORT, allow_blank=True, default="")
    match = Text(max_length=12, required=False)
    message = Whole(min_value=0, max_value=MAX_ID, required=False, help_text="A chat message's id.")
    tournament = Text(max_length=12, required=False, help_text="With its log and entrants' names.")
    club = Text(max_length=12, required=False)
    league = Text(max_length=12, required=False)
    series = Text(max_length=12, required=False)
    announcement = Whole(min_value=0, max_value=MAX_ID, required=False, help_text="A club's.")


class Players(Endpoint):
    @extend_schema(operation_id="find_players", parameters=[Search], responses=answers(USERS))
    def get(self, request: Request) -> Response:
        """Players by name."""
        wanted = Search.read(request.query_params)
        return _listed(players_starting(wanted["q"], viewer(request)), request, wanted["limit"])


class OnePlayer(Endpoint):
    @extend_schema(operation_id="get_player", responses=answers(ProfileJson))
    def get(self, request: Request, username: str) -> Response:
        """A profile. Their history is `GET /matches?player=`."""
        return Response(profile_json(profile_named(username, user := viewer(request)), user))


@extend_schema(tags=["players"], parameters=[_KIND])
class Relations(OwnEndpoint):
    @extend_schema(operation_id="list_relations", parameters=[Page], responses=answers(USERS))
    def get(self, request: Request, kind: str) -> Response:
        """Those whom you follow, have muted or have blocked."""
        limit = Page.read(request.query_params)["limit"]
        return _listed(related(signed_in(request), kind), request, limit)


@extend_schema(tags=["players"], parameters=[_KIND], request=None, responses=answers(ProfileJson))
class OneRelation(OwnEndpoint):
    scope = Scope.SOCIAL

    @extend_schema(operation_id="add_relation")
    def put(self, request: Request, kind: str, username: str) -> Response:
        """Follows, mutes or blocks a player, who is not told."""
        Body.read(request.data)
        user, other = signed_in(request), player_named(username)
        relate(user, kind, other, timezone.now())
        return _as_seen(other, user)

    @extend_schema(operation_id="remove_relation")
    def delete(self, request: Request, kind: str, username: str) -> Response:
        """Undoes that."""
        user, other = signed_in(request), player_named(username)
        unrelate(user, kind, other)
        return _as_seen(other, user)


class Reports(Endpoint):
    scope = Scope.SOCIAL

    @extend_schema(
        operation_id="report_player",
        tags=["players"],
        request=NewReport,
        responses=answers(ReportJson, 201, refusals=[NotFound]),
    )
    def post(self, request: Request) -> Response:
        """Asks the site's staff to look at a player, or at something that was written."""
        filed = report(signed_in(request), timezone.now(), **NewReport.read(request.data))
        return Response(report_json(filed), 201)


def _as_seen(other: User, user: User) -> Response:
    """Anybody can block a child whom they meet, which must not open the profile."""
    return Response((bare_profile_json if is_hidden(other, user) else profile_json)(other, user))


def _listed(users: QuerySet[User], request: Request, limit: int) -> Response:
    page, following = page_of(users, request, "username", limit)
    return listed([user_json(user) for user in page], following)
