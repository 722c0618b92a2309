"""Solo practice, and a player's trend."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import Body, Flag, Input
from games.api.schema.answers import answers
from games.serializers.match import MatchJson, match_json
from games.speedy_ants.actions import start_practice
from games.speedy_ants.serializers.practice import PersonalBestsJson, bests_json
from games.speedy_ants.serializers.review import RaceTrendJson, trend_json


class Practice(Body):
    typing = Flag(default=False)


class PracticeFilter(Input):
    typing = serializers.BooleanField(default=False, help_text="Typed runs are ranked apart.")


class TrendFilter(Input):
    practice = serializers.BooleanField(default=False, help_text="Practice runs instead of races.")
    typing = serializers.BooleanField(default=False, help_text="Those that allowed typing.")


class PracticeRuns(Endpoint):
    scope = Scope.PLAY
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="get_personal_bests",
        parameters=[PracticeFilter],
        responses=answers(PersonalBestsJson),
    )
    def get(self, request: Request) -> Response:
        """Your best practice runs."""
        wanted = PracticeFilter.read(request.query_params)
        return Response(bests_json(signed_in(request), **wanted))

    @extend_schema(
        operation_id="start_practice",
        request=Practice,
        responses=answers(MatchJson, 201),
    )
    def post(self, request: Request) -> Response:
        """A Speedy Ants match for you alone, against the clock."""
        options, user = Practice.read(request.data), signed_in(request)
        return Response(match_json(start_practice(user, timezone.now(), **options), user.pk), 201)


class RaceTrend(OwnEndpoint):
    @extend_schema(
        operation_id="get_race_trend", parameters=[TrendFilter], responses=answers(RaceTrendJson)
    )
    def get(self, request: Request) -> Response:
        """Your speed and accuracy in your last 50 finished Speedy Ants matches of one kind."""
        return Response(trend_json(signed_in(request), **TrendFilter.read(request.query_params)))
