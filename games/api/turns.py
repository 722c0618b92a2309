"""Playing turns and reading them back."""

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.turn_based.turns import play_turn
from games.api import inputs
from games.api.base import Endpoint
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.api.schema.security import ETAG
from games.errors import MatchNotActive, NotYourTurn, StaleTurn, StepRefused
from games.queries.history import history
from games.queries.match import load_match, load_visible_match
from games.serializers.match import (
    HistoryEntry,
    MatchJson,
    PastStateJson,
    history_json,
    match_text,
    past_state_json,
)

HISTORY_PAGE = 500
_REFUSALS = (MatchNotActive, StaleTurn, NotYourTurn, StepRefused)


class Turns(Endpoint):
    scope = Scope.PLAY
    has_etag = checks_sight_itself = True

    @extend_schema(
        operation_id="list_turns",
        parameters=[inputs.HistoryFilter, *ETAG],
        responses={**answers(list_of("History", HistoryEntry)), 304: None},
    )
    def get(self, request: Request, id: str) -> Response:
        """The history, oldest first."""
        after = inputs.HistoryFilter.read(request.query_params)["after"]
        loaded = load_visible_match(id, request.user.pk)
        match = loaded.match
        page = list(history(match).filter(number__gt=after)[:HISTORY_PAGE])
        following = None
        if page and page[-1].number + 1 < match.turn:
            following = replace_query_param(request.build_absolute_uri(), "after", page[-1].number)
        return listed(history_json(loaded, page), following)

    @extend_schema(
        operation_id="play_turn",
        request=inputs.PlayTurn,
        responses=answers(MatchJson, 200, 201, refusals=_REFUSALS),
    )
    def post(self, request: Request, id: str) -> HttpResponse:
        """Plays one whole turn, all or nothing. A retry of a stored turn gets 200, not 201."""
        body, user_id = inputs.PlayTurn.read(request.data), signed_in(request).pk
        loaded, is_new = play_turn(id, user_id, body["turn"], body["steps"], timezone.now())
        return HttpResponse(match_text(loaded, user_id), "application/json", 201 if is_new else 200)


class PastState(Endpoint):
    @extend_schema(operation_id="get_past_state", responses=answers(PastStateJson))
    def get(self, request: Request, id: str, turn: int) -> Response:
        """The state after the first `turn` entries of the history, as the caller saw it."""
        return Response(past_state_json(load_match(id), turn, request.user.pk))
