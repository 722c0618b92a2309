from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.live.quick_play import join_queue
from games.actions.turn_based.quick_play import pair, switch
from games.api import inputs
from games.api.base import Endpoint, OwnEndpoint
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.core.registry import GAMES
from games.errors import Invalid, MatchFull, MatchNotActive
from games.queries.offers import Wanted, offers_to
from games.serializers.match import MatchJson, match_json
from games.serializers.offers import OfferJson, offer_json


class QuickPlay(OwnEndpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="list_offers",
        tags=["matches"],
        parameters=[inputs.OfferFilter],
        responses=answers(list_of("OfferList", OfferJson)),
    )
    def get(self, request: Request) -> Response:
        """Up to six players who are waiting for an opponent and could play you, nearest first."""
        wanted = inputs.OfferFilter.read(request.query_params)
        offers = offers_to(signed_in(request), wanted.pop("game"), Wanted(**wanted))
        return listed(map(offer_json, offers))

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


class Switch(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="switch_table",
        request=inputs.SwitchTable,
        responses=answers(MatchJson, refusals=[MatchNotActive, MatchFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Gives up your wait in quick play for another table, or does neither. If you have been
        paired meanwhile, you keep that match, and it is the answer."""
        offered, user = inputs.SwitchTable.read(request.data)["to"], signed_in(request)
        return Response(match_json(switch(id, offered, user, timezone.now()), user.pk))
