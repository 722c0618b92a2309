"""Clubs, their members and their announcements as JSON."""

from typing import Annotated, TypedDict

from accounts.models import User
from games.core.shapes import Time, doc, words
from games.models import Admission, Announcement, Candidate, Club, Joining, Membership, Role
from games.models.club import ORGANISING
from games.queries.club_access import admission_of, role_in
from games.queries.clubs import Win, club_leaders
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json
from games.serializers.ratings import LEADERS_SHOWN, LeaderJson, skill_json

RoleName = Annotated[str, words("ClubRole", Role)]
AdmissionName = Annotated[str, words("ClubAdmission", Admission)]


class ClubSummaryJson(TypedDict):
    id: str
    name: str
    description: str
    joining: Annotated[str, words("ClubJoining", Joining)]
    private: bool
    safe: Annotated[bool, doc("It keeps its members in safe mode, and is hidden as if private.")]
    size: Annotated[int | None, doc("How many members. Null from outside a private club.")]
    role: Annotated[RoleName | None, doc("Yours.")]
    created_at: Time


class ClubDetailsJson(ClubSummaryJson):
    admission: Annotated[AdmissionName | None, doc("Yours, while you are not a member.")]
    code: Annotated[str | None, doc("Of its link. For organisers.")]


class ClubMemberJson(UserJson):
    role: RoleName
    joined_at: Time


class ClubCandidateJson(UserJson):
    at: Time


class ClubAnnouncementJson(TypedDict):
    id: int
    author: UserJson
    text: str
    at: Time


class ClubWinJson(TypedDict):
    tournament: str
    name: str
    ended_at: Time
    winners: Annotated[list[UserJson], doc("All who tied. With no account, `id` is negative.")]


def summary_json(club: Club, size: int | None, role: str | None) -> ClubSummaryJson:
    return from_row(ClubSummaryJson, club, size=size, role=role or None)


def club_json(club: Club, viewer: User | None) -> ClubDetailsJson:
    role = role_in(club.id, viewer)
    size = club.memberships.count() if role or not club.is_hidden else None
    return {
        **summary_json(club, size, role),
        "admission": None if role else admission_of(club.id, viewer),
        "code": club.code if role in ORGANISING else None,
    }


def member_json(membership: Membership) -> ClubMemberJson:
    since = time_json(membership.joined_at)
    return {**user_json(membership.user), "role": membership.role, "joined_at": since}


def candidate_json(candidate: Candidate) -> ClubCandidateJson:
    return {**user_json(candidate.user), "at": time_json(candidate.at)}


def announcement_json(announcement: Announcement) -> ClubAnnouncementJson:
    return from_row(ClubAnnouncementJson, announcement, author=user_json(announcement.author))


def win_json(win: Win) -> ClubWinJson:
    winners = [user_json(entrant.player) for entrant in win.winners]
    return from_row(ClubWinJson, win.tournament, tournament=win.tournament.id, winners=winners)


def leaders_json(
    club: Club, game: str, viewer: User | None, most: int = LEADERS_SHOWN
) -> list[LeaderJson]:
    top = list(club_leaders(club, game, viewer)[:most])
    shown = [(rating.skill.is_provisional, rating.skill.rating) for rating in top]
    return [
        {"place": shown.index(figure) + 1, **user_json(rating.user), **skill_json(rating.skill)}
        for figure, rating in zip(shown, top, strict=True)
    ]
