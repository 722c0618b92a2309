"""Leaderboards and rating histories."""

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import viewer
from games.api.base import Endpoint
from games.api.fields import Input, Page
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.core.registry import GAMES
from games.queries.players import profile_named
from games.queries.ratings import rating_history
from games.serializers.ratings import LeaderJson, RatingChangeJson, change_json, leaders_json

_GAME = OpenApiParameter("game", location="path", enum=list(GAMES))


class Board(Input):
    bots = serializers.BooleanField(default=False, help_text="Bot accounts instead of people.")


class Leaderboard(Endpoint):
    @extend_schema(
        operation_id="get_leaderboard",
        tags=["players"],
        parameters=[_GAME, Board],
        responses=answers(list_of("Leaderboard", LeaderJson)),
    )
    def get(self, request: Request, game: str) -> Response:
        """The best hundred with a settled rating, three opponents, and a match in 90 days."""
        results = leaders_json(game, timezone.now(), **Board.read(request.query_params))
        return listed(results)


class History(Endpoint):
    @extend_schema(
        operation_id="get_rating_history",
        parameters=[_GAME, Page],
        responses=answers(list_of("RatingHistory", RatingChangeJson)),
    )
    def get(self, request: Request, username: str, game: str) -> Response:
        """Each change, newest first."""
        seats = rating_history(profile_named(username, viewer(request)), game)
        page, following = page_of(seats, request, "-at", Page.read(request.query_params)["limit"])
        return listed([change_json(seat) for seat in page], following)
