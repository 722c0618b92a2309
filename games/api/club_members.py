"""Who is in a club, who asks to be, and who is kept out."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.clubs import departure
from games.actions.clubs.membership import refuse
from games.actions.clubs.roles import set_role
from games.actions.lists.members import invite_members
from games.api.base import Endpoint, OwnEndpoint
from games.api.clubs import whole
from games.api.fields import Body, Page, Word
from games.api.lists import list_route
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, list_of
from games.errors import ClubFull, LastOwner
from games.models import Admission, Role
from games.queries.club_access import load_as_organiser, load_club
from games.queries.clubs import candidates_of, members_of
from games.serializers import clubs as wire

_CANDIDATES = answers(list_of("ClubCandidates", wire.ClubCandidateJson))


class SetRole(Body):
    role = Word(Role.values)


class Members(Endpoint):
    @extend_schema(
        operation_id="list_club_members",
        parameters=[Page],
        responses=answers(list_of("ClubMembers", wire.ClubMemberJson)),
    )
    def get(self, request: Request, id: str) -> Response:
        """In order of joining."""
        members = members_of(load_club(id, user := viewer(request)), user)
        page, following = page_of(members, request, "pk", Page.read(request.query_params)["limit"])
        return listed(map(wire.member_json, page), following)


class OneMember(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="set_club_role",
        request=SetRole,
        responses=answers(wire.ClubMemberJson, refusals=[LastOwner, ClubFull]),
    )
    def put(self, request: Request, id: str, username: str) -> Response:
        """For owners. With `member`, an organiser can also grant a request, or step down."""
        role = SetRole.read(request.data)["role"]
        membership = set_role(id, signed_in(request), username, role, timezone.now())
        return Response(wire.member_json(membership))

    @extend_schema(
        operation_id="remove_club_member",
        responses=answers(wire.ClubDetailsJson, refusals=[LastOwner]),
    )
    def delete(self, request: Request, id: str, username: str) -> Response:
        """For organisers. Only an owner can remove another organiser or owner."""
        club = departure.remove_member(id, signed_in(request), username, timezone.now())
        return whole(club, request)


class Requests(OwnEndpoint):
    @extend_schema(operation_id="list_club_requests", parameters=[Page], responses=_CANDIDATES)
    def get(self, request: Request, id: str) -> Response:
        """For organisers: who is waiting to join, oldest first."""
        return _candidates(request, id, Admission.REQUESTED)


class OneRequest(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="decline_club_request", responses=answers(wire.ClubDetailsJson))
    def delete(self, request: Request, id: str, username: str) -> Response:
        """For organisers. To grant it instead, give them the role `member`."""
        return whole(refuse(id, signed_in(request), username, timezone.now()), request)


class Bans(OwnEndpoint):
    @extend_schema(operation_id="list_club_bans", parameters=[Page], responses=_CANDIDATES)
    def get(self, request: Request, id: str) -> Response:
        """For organisers: who is kept out."""
        return _candidates(request, id, Admission.BANNED)


class OneBan(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="ban_from_club",
        request=None,
        responses=answers(wire.ClubDetailsJson, refusals=[LastOwner, ClubFull]),
    )
    def put(self, request: Request, id: str, username: str) -> Response:
        """For organisers. Removes the player if they are in, and keeps them out."""
        Body.read(request.data)
        return whole(departure.ban(id, signed_in(request), username, timezone.now()), request)

    @extend_schema(operation_id="lift_club_ban", responses=answers(wire.ClubDetailsJson))
    def delete(self, request: Request, id: str, username: str) -> Response:
        """For organisers. Twice is harmless."""
        return whole(departure.lift_ban(id, signed_in(request), username), request)


Invitations = list_route(
    "invite_members",
    invite_members,
    "For organisers. Invites everyone found in a list. Each joins by accepting.",
    preview=False,
)
InvitationsPreview = list_route(
    "preview_members",
    invite_members,
    "For organisers. Says whom each row matches, and invites nobody.",
    preview=True,
)


def _candidates(request: Request, club_id: str, state: Admission) -> Response:
    found = candidates_of(load_as_organiser(club_id, signed_in(request)), state)
    page, following = page_of(found, request, "pk", Page.read(request.query_params)["limit"])
    return listed(map(wire.candidate_json, page), following)
