"""Finding, founding, joining and reading clubs."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.clubs import announcing, founding
from games.actions.clubs.closing import close_club
from games.actions.clubs.departure import leave_club
from games.actions.clubs.membership import join_club
from games.api import idempotency
from games.api.base import Endpoint
from games.api.fields import MAX_ID, Body, Flag, Input, Page, Text, Word
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.core.registry import GAMES
from games.errors import ClubFull, IdempotencyKeyReused, LastOwner
from games.models import Club, Joining
from games.models.club import MAX_CLUB_NAME, MAX_CLUB_TEXT
from games.queries.club_access import club_ids_of, load_club, load_from_outside
from games.queries.clubs import clubs_for, past_winners
from games.serializers import clubs as wire
from games.serializers.ratings import LeaderJson

_MOST_WINS = 20


class ClubFilter(Page):
    q = serializers.CharField(default="", max_length=MAX_CLUB_NAME, help_text="Part of a name.")
    mine = serializers.BooleanField(default=False)


class ClubGame(Input):
    game = Word(list(GAMES))


class EditClub(Body):
    name = Text(max_length=MAX_CLUB_NAME, required=False)
    description = Text(max_length=MAX_CLUB_TEXT, allow_blank=True, required=False)
    joining = Word(
        Joining.values, required=False, help_text="At first `open`, or if private `link`."
    )


class CreateClub(EditClub):
    name = Text(max_length=MAX_CLUB_NAME)
    private = Flag(
        required=False, help_text="Hides all of it from outsiders. It cannot be changed."
    )
    safe = Flag(required=False, help_text="Keeps its members in safe mode. They join by request.")


class JoinClub(Body):
    code = Text(max_length=100, allow_blank=True, default="", help_text="From the club's link.")


class NewClubAnnouncement(Body):
    text = Text(max_length=MAX_CLUB_TEXT)


def whole(club: Club, request: Request, status: int = 200) -> Response:
    return Response(wire.club_json(club, viewer(request)), status)


class Clubs(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list_clubs",
        parameters=[ClubFilter],
        responses=answers(list_of("Clubs", wire.ClubSummaryJson)),
    )
    def get(self, request: Request) -> Response:
        """Newest first. A private club is listed only for its members."""
        wanted, user = ClubFilter.read(request.query_params), viewer(request)
        found: Any = clubs_for(user, wanted["q"], paged=not wanted["mine"])
        if wanted["mine"]:
            if user is None:
                raise NotAuthenticated
            found = found.filter(pk__in=club_ids_of(user))
        page, following = page_of(found, request, "-created_at", wanted["limit"])
        return listed([wire.summary_json(each, each.size, each.role) for each in page], following)

    @extend_schema(
        operation_id="create_club",
        parameters=[idempotency.HEADER],
        request=CreateClub,
        responses=answers(wire.ClubDetailsJson, 201, refusals=[IdempotencyKeyReused]),
    )
    def post(self, request: Request) -> Response:
        """You own it."""
        terms, key = founding.NewClub(**CreateClub.read(request.data)), idempotency.key(request)
        made = founding.create_club(signed_in(request), terms, timezone.now(), key)
        response = whole(made, request, 201)
        response["Location"] = f"/api/v1/clubs/{made.id}"
        return response


@extend_schema(responses=answers(wire.ClubDetailsJson))
class OneClub(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="get_club")
    def get(self, request: Request, id: str) -> Response:
        """A private club is 404, unless you are in it, are invited, or have asked to join."""
        return whole(load_from_outside(id, viewer(request)), request)

    @extend_schema(operation_id="edit_club", request=EditClub)
    def patch(self, request: Request, id: str) -> Response:
        """For organisers."""
        changes = EditClub.read(request.data)
        return whole(founding.edit_club(id, signed_in(request), **changes), request)

    @extend_schema(operation_id="close_club")
    def delete(self, request: Request, id: str) -> Response:
        """For owners. Closes it for good, and cancels its unfinished events."""
        return whole(close_club(id, signed_in(request), timezone.now()), request)


class Code(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="renew_club_code", request=None, responses=answers(wire.ClubDetailsJson)
    )
    def post(self, request: Request, id: str) -> Response:
        """For organisers. Makes a new link, and the old one stops working."""
        Body.read(request.data)
        return whole(founding.renew_code(id, signed_in(request)), request)


class Join(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="join_club",
        request=JoinClub,
        responses=answers(wire.ClubDetailsJson, refusals=[ClubFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Joins, or asks to: see `role` and `admission`. Twice is harmless."""
        code = JoinClub.read(request.data)["code"]
        return whole(join_club(id, signed_in(request), timezone.now(), code), request)


class Leave(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="leave_club",
        request=None,
        responses=answers(wire.ClubDetailsJson, refusals=[LastOwner]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Leaves, withdraws your request, or declines an invitation."""
        Body.read(request.data)
        return whole(leave_club(id, signed_in(request), timezone.now()), request)


class Announcements(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list_club_announcements",
        parameters=[Page],
        responses=answers(list_of("ClubAnnouncements", wire.ClubAnnouncementJson)),
    )
    def get(self, request: Request, id: str) -> Response:
        """Newest first."""
        found = load_club(id, viewer(request)).announcements.select_related("author")
        page, following = page_of(found, request, "-pk", Page.read(request.query_params)["limit"])
        return listed(map(wire.announcement_json, page), following)

    @extend_schema(
        operation_id="announce_to_club",
        parameters=[idempotency.HEADER],
        request=NewClubAnnouncement,
        responses=answers(wire.ClubAnnouncementJson, 201, refusals=[IdempotencyKeyReused]),
    )
    def post(self, request: Request, id: str) -> Response:
        """For organisers. It goes on the club's page, and each member gets a notice."""
        text, key = NewClubAnnouncement.read(request.data)["text"], idempotency.key(request)
        made = announcing.announce(id, signed_in(request), text, timezone.now(), key)
        return Response(wire.announcement_json(made), 201)


class OneAnnouncement(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="retract_club_announcement", responses=answers(wire.ClubDetailsJson)
    )
    def delete(self, request: Request, id: str, number: int) -> Response:
        """For organisers. `number` is its `id`. Its notices go too."""
        return whole(announcing.retract(id, signed_in(request), min(number, MAX_ID)), request)


class Winners(Endpoint):
    @extend_schema(
        operation_id="list_club_winners", responses=answers(list_of("ClubWins", wire.ClubWinJson))
    )
    def get(self, request: Request, id: str) -> Response:
        """Of its latest twenty finished events."""
        user = viewer(request)
        return listed(map(wire.win_json, past_winners(load_club(id, user), user, _MOST_WINS)))


class Leaderboard(Endpoint):
    @extend_schema(
        operation_id="get_club_leaderboard",
        parameters=[ClubGame],
        responses=answers(list_of("ClubLeaders", LeaderJson)),
    )
    def get(self, request: Request, id: str) -> Response:
        """Its best hundred members by rating. Provisional ratings come last."""
        club = load_club(id, user := viewer(request))
        return listed(wire.leaders_json(club, ClubGame.read(request.query_params)["game"], user))
