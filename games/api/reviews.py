"""Reviews of finished matches, and a player's trend in Speedy Ants."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.antsy.actions.reviews import request_review
from games.antsy.serializers.review import review_json, trend_json
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import Input
from games.api.schema import reviews as shapes
from games.api.schema.outputs import answers
from games.errors import MatchNotFinished
from games.queries.reviews import reviewable


class TrendFilter(Input):
    practice = serializers.BooleanField(default=False, help_text="Practice runs instead of races.")
    typing = serializers.BooleanField(default=False, help_text="Those that allowed typing.")


class MatchReview(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="get_review", responses=answers(shapes.REVIEW, refusals=[MatchNotFinished])
    )
    def get(self, request: Request, id: str) -> Response:
        """A finished match's review, as far as it has got. A race's is always done."""
        return Response(review_json(reviewable(id)))

    @extend_schema(
        operation_id="request_review",
        request=None,
        responses=answers(shapes.REVIEW, 200, 202, refusals=[MatchNotFinished]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts a review, or resumes one that failed. If there is no need, it answers 200."""
        loaded = reviewable(id)
        has_started = request_review(loaded, signed_in(request), timezone.now())
        return Response(review_json(loaded), 202 if has_started else 200)


class RaceTrend(OwnEndpoint):
    @extend_schema(
        operation_id="get_race_trend", parameters=[TrendFilter], responses=answers(shapes.RaceTrend)
    )
    def get(self, request: Request) -> Response:
        """Your speed and accuracy in your last 50 finished Speedy Ants matches of one kind."""
        return Response(trend_json(signed_in(request), **TrendFilter.read(request.query_params)))
