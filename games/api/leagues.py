"""Finding, creating, reading, joining and directing leagues."""

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.leagues.signing_up import join_league, leave_league
from games.actions.leagues.terms import NewLeague, close_league, create_league, edit_league
from games.actions.leagues.turnover import start_season
from games.api import idempotency
from games.api.base import Endpoint
from games.api.fields import Body, Page
from games.api.league_inputs import CreateLeague, LeagueDetails, LeagueFilter
from games.api.paging import listed, page_of
from games.api.schema.answers import USERS, answers, list_of
from games.errors import IdempotencyKeyReused, LeagueClosed, LeagueFull, NotFound, TooFewEntrants
from games.models import League
from games.queries.leagues import history_of, involving, leagues_for, load_division, load_league
from games.queries.players import profile_named
from games.serializers import leagues as wire
from games.serializers.leagues import DivisionJson, LeagueJson, LeagueSummaryJson, PlacingJson
from games.serializers.match import user_json


def _whole(league: League, request: Request, status: int = 200) -> Response:
    return Response(wire.league_json(league, viewer(request)), status)


class Leagues(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list_leagues",
        parameters=[LeagueFilter],
        responses=answers(list_of("LeagueList", LeagueSummaryJson)),
    )
    def get(self, request: Request) -> Response:
        """Leagues, newest first."""
        wanted, user = LeagueFilter.read(request.query_params), viewer(request)
        found = leagues_for(user)
        if "club" in wanted:
            found = found.filter(club=wanted["club"])
        if wanted["mine"]:
            if user is None:
                raise NotAuthenticated
            found = found.filter(involving(user))
        page, following = page_of(found, request, "-created_at", wanted["limit"])
        return listed([wire.summary_json(each, each.player_count) for each in page], following)  # type: ignore[attr-defined]

    @extend_schema(
        operation_id="create_league",
        parameters=[idempotency.HEADER],
        request=CreateLeague,
        responses=answers(LeagueJson, 201, refusals=[IdempotencyKeyReused, NotFound]),
    )
    def post(self, request: Request) -> Response:
        """You direct it, and play only if you join."""
        user = signed_in(request)
        terms = NewLeague(**CreateLeague.read_in(request.data, user.zone))
        made = create_league(user, terms, timezone.now(), idempotency.key(request))
        response = _whole(made, request, 201)
        response["Location"] = f"/api/v1/leagues/{made.id}"
        return response


class OneLeague(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="get_league", responses=answers(LeagueJson))
    def get(self, request: Request, id: str) -> Response:
        """With its seasons. Each division is a tournament."""
        return _whole(load_league(id, viewer(request)), request)

    @extend_schema(
        operation_id="edit_league",
        request=LeagueDetails,
        responses=answers(LeagueJson, refusals=[LeagueClosed]),
    )
    def patch(self, request: Request, id: str) -> Response:
        """For the director. A running season keeps its terms."""
        user = signed_in(request)
        changes = LeagueDetails.read_in(request.data, user.zone)
        return _whole(edit_league(id, user, timezone.now(), **changes), request)


class Join(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="join_league",
        request=None,
        responses=answers(LeagueJson, refusals=[LeagueClosed, LeagueFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Signs you up for every season from the next. Twice is harmless."""
        Body.read(request.data)
        return _whole(join_league(id, signed_in(request), timezone.now()), request)


class Leave(Endpoint):
    scope = Scope.PLAY

    @extend_schema(operation_id="leave_league", request=None, responses=answers(LeagueJson))
    def post(self, request: Request, id: str) -> Response:
        """You are in no further season. Your running matches go on."""
        Body.read(request.data)
        return _whole(leave_league(id, signed_in(request)), request)


class Start(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="start_season",
        request=None,
        responses=answers(LeagueJson, refusals=[LeagueClosed, TooFewEntrants]),
    )
    def post(self, request: Request, id: str) -> Response:
        """For the director. Begins the next season now, if none is running."""
        Body.read(request.data)
        return _whole(start_season(id, signed_in(request), timezone.now()), request)


class Close(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="close_league", request=None, responses=answers(LeagueJson))
    def post(self, request: Request, id: str) -> Response:
        """For the director. A running season is played out, and is the last."""
        Body.read(request.data)
        return _whole(close_league(id, signed_in(request), timezone.now()), request)


class Players(Endpoint):
    @extend_schema(operation_id="list_league_players", parameters=[Page], responses=answers(USERS))
    def get(self, request: Request, id: str) -> Response:
        """Those who are signed up for the next season, earliest first."""
        signups = load_league(id, viewer(request)).signups.select_related("user")
        page, following = page_of(signups, request, "pk", Page.read(request.query_params)["limit"])
        return listed([user_json(each.user) for each in page], following)


class History(Endpoint):
    @extend_schema(
        operation_id="get_league_history",
        parameters=[Page],
        responses=answers(list_of("PlacingList", PlacingJson)),
    )
    def get(self, request: Request, id: str, username: str) -> Response:
        """A player's seasons, newest first."""
        user = viewer(request)
        history = history_of(load_league(id, user), profile_named(username, user))
        page, following = page_of(history, request, "-pk", Page.read(request.query_params)["limit"])
        return listed([wire.placing_json(each) for each in page], following)


class OneDivision(Endpoint):
    @extend_schema(operation_id="get_division", responses=answers(DivisionJson))
    def get(self, request: Request, id: str, season: int, division: int) -> Response:
        """Who goes up and down, and what you need."""
        user = viewer(request)
        found = load_division(load_league(id, user), season, division)
        return Response(wire.division_json(found, user))


urlpatterns = [
    path("leagues", Leagues.as_view()),
    path("leagues/<str:id>", OneLeague.as_view()),
    path("leagues/<str:id>/join", Join.as_view()),
    path("leagues/<str:id>/leave", Leave.as_view()),
    path("leagues/<str:id>/start", Start.as_view()),
    path("leagues/<str:id>/close", Close.as_view()),
    path("leagues/<str:id>/players", Players.as_view()),
    path("leagues/<str:id>/players/<str:username>", History.as_view()),
    path("leagues/<str:id>/seasons/<int:season>/divisions/<int:division>", OneDivision.as_view()),
]
