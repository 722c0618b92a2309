"""The daily race's routes. None of them shows an ant or a card."""

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.api.base import Endpoint
from games.api.fields import Body, Day, Flag, Input, Text
from games.api.schema.answers import answers
from games.errors import NotFound, Unauthenticated
from games.pages.sharing import share_link
from games.speedy_ants.daily import queries
from games.speedy_ants.daily.entering import enter
from games.speedy_ants.daily.serializers import (
    DailyBoardJson,
    DailyRaceJson,
    DailyRunJson,
    board_json,
    daily_run_json,
)
from games.speedy_ants.models import DailyRun
from games.speedy_ants.rules.daily import DAILY_ANTS


class DayFilter(Input):
    date = Day(default=None, help_text="By default, today in your time zone.")


class BoardFilter(DayFilter):
    following = serializers.BooleanField(default=False, help_text="You and those you follow.")
    club = serializers.CharField(required=False, help_text="The members of this club of yours.")
    typing = serializers.BooleanField(default=False, help_text="Typed runs are ranked apart.")


class NewDailyRun(Body):
    typing = Flag(default=False)
    challenge = Text(required=False, max_length=12, help_text="The id of a run to race.")


class DailyRace(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="get_daily_race",
        parameters=[DayFilter],
        responses=answers(DailyRaceJson, refusals=[NotFound]),
    )
    def get(self, request: Request) -> Response:
        """A day's race, with your run and your streak."""
        user, now = viewer(request), timezone.now()
        day = queries.begun_day(DayFilter.read(request.query_params)["date"], user, now)
        run = queries.first_run(user, day) if user else None
        race: DailyRaceJson = {
            "date": day.isoformat(),
            "ants": DAILY_ANTS,
            "run": _shown(request, run) if run else None,
            "streak": queries.streak_of(user, now) if user else None,
        }
        return Response(race)


class DailyBoard(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="get_daily_board",
        parameters=[BoardFilter],
        responses=answers(DailyBoardJson, refusals=[NotFound]),
    )
    def get(self, request: Request) -> Response:
        """A day's counted runs, the fastest first."""
        wanted, user = BoardFilter.read(request.query_params), viewer(request)
        club_id = wanted.pop("club", None)
        if user is None and (club_id or wanted["following"]):
            raise Unauthenticated(gettext("Sign in to see that board."))
        day = queries.begun_day(wanted.pop("date"), user, timezone.now())
        club = queries.own_club(club_id, user) if user and club_id else None
        return Response(board_json(day, queries.board(day, user, club=club, **wanted)))


class DailyRuns(Endpoint):
    scope = Scope.PLAY
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="enter_daily_race",
        request=NewDailyRun,
        responses=answers(DailyRunJson, 200, 201, refusals=[NotFound]),
    )
    def post(self, request: Request) -> Response:
        """Your run of today's deal or of a challenge, to play on `/ws/daily-race/runs/{id}`.

        Asking again gives the same run, with 200.
        """
        run, is_new = enter(signed_in(request), timezone.now(), **NewDailyRun.read(request.data))
        return Response(_shown(request, run), 201 if is_new else 200)


class OneDailyRun(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="get_daily_run", responses=answers(DailyRunJson))
    def get(self, request: Request, id: str) -> Response:
        """Your own run, or anybody's finished one."""
        return Response(_shown(request, queries.visible_run(id, viewer(request))))


def _shown(request: Request, run: DailyRun) -> DailyRunJson:
    return daily_run_json(run, viewer(request), share_link(request, run.get_absolute_url()))
