"""Finding, creating, joining and leaving matches."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import RelationKind, User
from accounts.relations import related
from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.matches.create import NewMatch, create_match
from games.actions.matches.invitations import cancel_invitation, decline
from games.actions.matches.rematch import rematch
from games.actions.matches.resign import resign
from games.actions.matches.seating import join_match, start_early
from games.actions.turn_based.deadlines import give_extra_time
from games.api import idempotency, inputs
from games.api.base import Endpoint
from games.api.fields import Body
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.api.schema.security import ETAG
from games.errors import IdempotencyKeyReused, MatchFull, MatchNotActive, NotFound, StaleTurn
from games.models import Match
from games.queries.lists import awaiting, listed_for, open_to, played_by, played_by_any
from games.queries.match import as_loaded, load_visible_match, with_people
from games.queries.players import profile_named
from games.serializers.match import MatchJson, match_json


class Matches(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="list_matches",
        parameters=[inputs.MatchFilter],
        responses=answers(list_of("MatchList", MatchJson)),
    )
    def get(self, request: Request) -> Response:
        """Matches, newest first."""
        wanted = inputs.MatchFilter.read(request.query_params)
        ordering = "due" if wanted["my_turn"] else "-created_at"
        matches = with_people(_filtered(wanted, viewer(request)))
        page, following = page_of(matches, request, ordering, wanted["limit"])
        results = [match_json(as_loaded(match), request.user.pk) for match in page]
        return listed(results, following)

    @extend_schema(
        operation_id="create_match",
        parameters=[idempotency.HEADER],
        request=inputs.CreateMatch,
        responses=answers(MatchJson, 201, refusals=[NotFound, IdempotencyKeyReused]),
    )
    def post(self, request: Request) -> Response:
        """Opens a table and takes a seat at it."""
        terms = NewMatch(**inputs.CreateMatch.read(request.data))
        loaded = create_match(signed_in(request), terms, timezone.now(), idempotency.key(request))
        location = {"Location": f"/api/v1/matches/{loaded.match.id}"}
        return Response(match_json(loaded, request.user.pk), 201, headers=location)


class OneMatch(Endpoint):
    has_etag = checks_sight_itself = True

    @extend_schema(
        operation_id="get_match", parameters=ETAG, responses={**answers(MatchJson), 304: None}
    )
    def get(self, request: Request, id: str) -> Response:
        """The match as the caller may see it."""
        return Response(match_json(load_visible_match(id, request.user.pk), request.user.pk))


class Join(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="join_match",
        request=inputs.Join,
        responses=answers(MatchJson, refusals=[MatchNotActive, MatchFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Takes a seat. Joining twice is harmless."""
        confession = inputs.Join.read(request.data)
        loaded = join_match(id, signed_in(request), timezone.now(), **confession)
        return Response(match_json(loaded, request.user.pk))


class Start(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="start_match",
        request=inputs.Start,
        responses=answers(MatchJson, refusals=[MatchNotActive]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts an open table with those who are seated, and any bots that you add."""
        bots, user_id = inputs.Start.read(request.data)["bots"], signed_in(request).pk
        return Response(match_json(start_early(id, user_id, bots, timezone.now()), user_id))


class Rematch(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="rematch",
        request=None,
        responses=answers(MatchJson, refusals=[MatchNotActive, MatchFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Opens a table for the same players, or joins the one that another of them opened."""
        Body.read(request.data)
        user = signed_in(request)
        return Response(match_json(rematch(id, user, timezone.now()), user.pk))


class Resign(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="resign",
        request=None,
        responses=answers(MatchJson, refusals=[MatchNotActive]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Resigns. At an open table it frees the seat, or cancels the table for its creator."""
        Body.read(request.data)
        user_id = signed_in(request).pk
        return Response(match_json(resign(id, user_id, timezone.now()), user_id))


class Decline(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="decline_invitation",
        request=None,
        responses=answers(MatchJson, refusals=[MatchNotActive]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Turns an invitation down. Its seat is removed, and a table left with one is closed."""
        Body.read(request.data)
        user = signed_in(request)
        return Response(match_json(decline(id, user, timezone.now()), user.pk))


class OneInvitation(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="cancel_invitation",
        responses=answers(MatchJson, refusals=[MatchNotActive]),
    )
    def delete(self, request: Request, id: str, username: str) -> Response:
        """Takes back an invitation to your table, with the same effect as its being declined."""
        user = signed_in(request)
        return Response(match_json(cancel_invitation(id, user, username, timezone.now()), user.pk))


class ExtraTime(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="give_extra_time",
        request=inputs.ExtraTime,
        responses=answers(MatchJson, refusals=[MatchNotActive, StaleTurn]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Adds time to the clock of the opponent who is to move."""
        gift, user_id = inputs.ExtraTime.read(request.data), signed_in(request).pk
        return Response(match_json(give_extra_time(id, user_id, timezone.now(), **gift), user_id))


def _filtered(wanted: dict[str, Any], user: User | None) -> QuerySet[Match]:
    exact = {name: wanted[name] for name in ("status", "game", "club") if name in wanted}
    matches = listed_for(user).filter(**exact)
    if "player" in wanted:
        try:
            matches = matches.filter(played_by(profile_named(wanted["player"], user)))
        except NotFound:
            matches = matches.none()
    if any(wanted[name] for name in ("mine", "my_turn", "invited", "following", "joinable")):
        if user is None:
            raise NotAuthenticated
        if wanted["mine"]:
            matches = matches.filter(played_by(user))
        if wanted["my_turn"]:
            matches = matches.filter(to_move=user)
        if wanted["invited"]:
            matches = matches.filter(awaiting(user))
        if wanted["following"]:
            matches = matches.filter(played_by_any(related(user, RelationKind.FOLLOW)))
        if wanted["joinable"]:
            matches = matches & open_to(user)
    return matches
