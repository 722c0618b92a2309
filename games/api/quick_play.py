from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.live.quick_play import join_queue
from games.actions.turn_based.quick_play import pair
from games.api import inputs
from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.core.registry import GAMES
from games.errors import Invalid
from games.serializers.match import MatchJson, match_json


class QuickPlay(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="quick_play",
        tags=["matches"],
        request=inputs.QuickPlay,
        responses=answers(MatchJson),
    )
    def post(self, request: Request) -> Response:
        """Seats you with whoever else is waiting. If live, open its socket to keep the seat."""
        terms, user = inputs.QuickPlay.read(request.data), signed_in(request)
        if not GAMES[terms["game"]].is_live:
            loaded = pair(user=user, now=timezone.now(), **terms)
        elif terms["rated"]:
            raise Invalid.field("rated", gettext("Live quick play is unrated. Open a rated table."))
        elif terms["needs_good_record"]:
            detail = gettext("Live quick play takes everyone. Open a table to ask for that.")
            raise Invalid.field("needs_good_record", detail)
        else:
            loaded = join_queue(terms["game"], user, timezone.now())
        return Response(match_json(loaded, user.pk))
