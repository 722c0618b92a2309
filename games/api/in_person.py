"""An organiser's routes for an event in person."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.in_person import entrants, rounds
from games.actions.tournaments.create import MAX_ROUND_SECONDS, MIN_ROUND_SECONDS
from games.api import idempotency
from games.api.base import Endpoint
from games.api.directing import order
from games.api.fields import Body, Text, Whole
from games.api.schema.answers import answers
from games.api.tournaments import whole
from games.core.registry import table_sizes
from games.errors import (
    IdempotencyKeyReused,
    Invalid,
    NameTaken,
    ResultChanged,
    TournamentClosed,
    TournamentFull,
)
from games.models.tournament import MAX_ENTRANT_NAME, MAX_ENTRANTS
from games.serializers.tournaments import TournamentJson


def _places(help_text: str, **rest: Any) -> serializers.DictField:
    place = Whole(min_value=1, max_value=table_sizes()[-1], allow_null=True)
    return serializers.DictField(child=place, help_text=help_text, **rest)


class NewEntrant(Body):
    name = Text(max_length=MAX_ENTRANT_NAME, required=False, help_text="Of one with no account.")
    username = Text(max_length=100, required=False, help_text="Or an account's.")


class ChosenEntrant(Body):
    player = Text(max_length=100, help_text="As in the standings.")


class Renaming(ChosenEntrant):
    name = Text(max_length=MAX_ENTRANT_NAME)


class ChosenRound(Body):
    round = Whole(min_value=1, max_value=MAX_ENTRANTS)


class TableResult(ChosenRound):
    table = Whole(min_value=1, max_value=MAX_ENTRANTS)
    places = _places("By name. Equal places are a tie, and null is a no-show.")
    replaces = _places(
        "The places that you last saw there, or null for none. Left out, any are replaced.",
        required=False,
        allow_null=True,
    )


class RoundClock(ChosenRound):
    seconds = Whole(
        min_value=MIN_ROUND_SECONDS,
        max_value=MAX_ROUND_SECONDS,
        required=False,
        help_text="From now. By default `round_seconds`.",
    )


class Entrants(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="add_entrant",
        parameters=[idempotency.HEADER],
        request=NewEntrant,
        responses=answers(
            TournamentJson,
            201,
            refusals=[IdempotencyKeyReused, NameTaken, TournamentClosed, TournamentFull],
        ),
    )
    def post(self, request: Request, id: str) -> Response:
        """Adds somebody in person. An account outside the event's club is only invited."""
        fields, user, now = NewEntrant.read(request.data), signed_in(request), timezone.now()
        if len(fields) != 1:
            raise Invalid.field("name", gettext("Give either a name or a username."))
        if "username" in fields:
            return whole(entrants.add_account(id, user, now, fields["username"]), request, 201)
        key = idempotency.key(request)
        return whole(entrants.add_by_name(id, user, now, fields["name"], key), request, 201)


ROUTES: dict[str, type[Endpoint]] = {
    "entrants": Entrants,
    "entrants/rename": order(
        "rename_entrant",
        entrants.rename,
        Renaming,
        "Changes the name of an entrant with no account.",
        [NameTaken],
    ),
    "entrants/remove": order(
        "remove_entrant",
        entrants.remove,
        ChosenEntrant,
        "Takes somebody out of an event in person. Their results stay.",
    ),
    "results": order(
        "enter_result",
        rounds.enter_result,
        TableResult,
        "Enters or corrects a table's places in person. The last of a round pairs the next.",
        [NameTaken, ResultChanged, TournamentClosed],
    ),
    "clock": order(
        "set_round_clock",
        rounds.set_clock,
        RoundClock,
        "Restarts the round's clock in person.",
    ),
    "pair-again": order(
        "pair_again",
        rounds.pair_again,
        ChosenRound,
        "Pairs the latest round again in person, if it has no result yet.",
    ),
}
