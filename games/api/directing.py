"""A tournament director's routes."""

from collections.abc import Callable

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.in_person.lists import take_list
from games.actions.tournaments import directing
from games.api import tournament_inputs as inputs
from games.api.base import Endpoint
from games.api.fields import Body
from games.api.lists import list_route
from games.api.schema.answers import answers
from games.api.schema.problems import Refusals
from games.api.tournaments import whole
from games.errors import TooFewEntrants, TournamentClosed, TournamentFull
from games.models import Tournament
from games.serializers.tournaments import TournamentJson


def order(
    name: str,
    action: Callable[..., Tournament],
    body: type[Body],
    description: str,
    refusals: Refusals = (TournamentClosed,),
) -> type[Endpoint]:
    class Order(Endpoint):
        scope = Scope.ORGANISE

        @extend_schema(
            operation_id=name,
            description=description,
            request=None if body is Body else body,
            responses=answers(TournamentJson, refusals=refusals),
        )
        def post(self, request: Request, id: str) -> Response:
            fields = body.read(request.data)
            return whole(action(id, signed_in(request), timezone.now(), **fields), request)

    return Order


ROUTES = {
    "start": order(
        "start_tournament",
        directing.start,
        Body,
        "Pairs the first round now.",
        [TournamentClosed, TooFewEntrants],
    ),
    "pause": order(
        "pause_tournament",
        directing.pause,
        Body,
        "Holds the next round and the round's time limit. Matches under way go on.",
    ),
    "resume": order("resume_tournament", directing.resume, Body, "Ends a pause."),
    "end-round": order(
        "end_round", directing.end_round, inputs.EndRound, "Places running matches as they stand."
    ),
    "cancel": order(
        "cancel_tournament", directing.cancel, inputs.Reasoned, "Calls off its running matches too."
    ),
    "disqualify": order(
        "disqualify",
        directing.disqualify,
        inputs.Disqualification,
        "Resigns the player's running matches, lists them last, and bars them from coming back.",
    ),
    "correct": order(
        "correct_result",
        directing.correct,
        inputs.Correction,
        "Changes a table's places wherever they show. Ratings and past pairings stay.",
    ),
    "message": order(
        "message_entrants", directing.announce, inputs.Announcement, "Writes to every entrant."
    ),
    "invitations": list_route(
        "invite_club",
        take_list,
        "Invites everyone found in a list. They need no code. In person, it enters names.",
        [TournamentClosed, TournamentFull],
        preview=False,
    ),
    "invitations/preview": list_route(
        "preview_club",
        take_list,
        "Says whom each row matches, and invites nobody.",
        [TournamentClosed, TournamentFull],
        preview=True,
    ),
}
