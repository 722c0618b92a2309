"""Solo practice."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.matches.create import start_practice
from games.api import inputs
from games.api.base import Endpoint
from games.api.schema import outputs
from games.api.schema.outputs import answers
from games.api.schema.speedy_ants import PersonalBests
from games.serializers.match import match_json
from games.speedy_ants.serializers.practice import bests_json


class Practice(Endpoint):
    scope = Scope.PLAY
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="get_personal_bests",
        parameters=[inputs.PracticeFilter],
        responses=answers(PersonalBests),
    )
    def get(self, request: Request) -> Response:
        """Your best practice runs."""
        wanted = inputs.PracticeFilter.read(request.query_params)
        return Response(bests_json(signed_in(request), **wanted))

    @extend_schema(
        operation_id="start_practice",
        request=inputs.Practice,
        responses=answers(outputs.Match, 201),
    )
    def post(self, request: Request) -> Response:
        """A Speedy Ants match for you alone, against the clock."""
        options, user = inputs.Practice.read(request.data), signed_in(request)
        return Response(match_json(start_practice(user, timezone.now(), **options), user.pk), 201)
