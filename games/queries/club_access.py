"""Who may see a club and what belongs to it, and who may organise there."""

import re
from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext

from accounts.models import User
from games.errors import Forbidden, NotFound
from games.models import Admission, Candidate, Club, Membership, Role, Tournament
from games.models.club import ORGANISING
from games.models.match import ID_PATTERN
from games.queries.strangers import clubs_shown_to, is_child


def role_in(club_id: str | None, user: User | int | None) -> Role | None:
    if club_id is None or user is None:
        return None
    own = Membership.objects.filter(club=club_id, user=user)
    role = own.values_list("role", flat=True).first()
    return Role(role) if role else None


def is_member(club_id: str | None, user: User | int | None) -> bool:
    return role_in(club_id, user) is not None


def may_organise(club_id: str | None, user: User | None) -> bool:
    return role_in(club_id, user) in ORGANISING


def admission_of(club_id: str, user: User | None) -> Admission | None:
    own = Candidate.objects.filter(club=club_id, user=user)
    state = own.values_list("state", flat=True).first() if user else None
    return Admission(state) if state else None


def is_private(club_id: str | None) -> bool:
    return not may_see(club_id, None)


def members_among(club_id: str | None, users: Collection[User]) -> list[User]:
    found = Membership.objects.filter(club=club_id, user__in=[user.pk for user in users])
    ids = set(found.values_list("user", flat=True))
    return [user for user in users if user.pk in ids]


def private_club_ids_of(user: User) -> QuerySet[Membership, Any]:
    return club_ids_of(user).filter(club__private=True)


def may_see(club_id: str | None, user: User | int | None) -> bool:
    """Whether they may see a thing that belongs to this club, or to none."""
    return club_id is None or Club.objects.filter(in_sight(user, "pk"), pk=club_id).exists()


def in_sight(user: User | int | None, club: str = "club") -> Q:
    """`may_see` as a filter. `club` is the path to the club, or "pk" for clubs themselves."""
    its = "" if club == "pk" else f"{club}__"
    public = Q(**{f"{club}__isnull": True}) | Q(**{f"{its}private": False, f"{its}safe": False})
    return public | Q(**{f"{club}__in": club_ids_of(user)}) if user else public


def club_ids_of(user: User | int, *roles: str) -> QuerySet[Membership, Any]:
    """A subquery of the clubs that they are in, with one of `roles` if any are given."""
    own = Membership.objects.filter(user=user)
    return (own.filter(role__in=roles) if roles else own).values("club")


def organisers_of(club_id: str) -> QuerySet[User]:
    """Owners included."""
    organising = Membership.objects.filter(club=club_id, role__in=ORGANISING)
    return User.objects.filter(pk__in=organising.values("user"))


def may_direct(tournament: Tournament, user: User | None) -> bool:
    """A club's event belongs to the club, so whoever made it loses it with their role."""
    if tournament.club_id is not None:
        return may_organise(tournament.club_id, user)
    return user is not None and user.pk == tournament.director_id


def directors_of(tournament: Tournament) -> list[int]:
    """The ids of all who `may_direct` it."""
    if tournament.club_id is None:
        return [tournament.director_id]
    return list(organisers_of(tournament.club_id).values_list("pk", flat=True))


def find_club(club_id: str, *, lock: bool = False) -> Club:
    """Whoever asks. Lock a club before its tournaments."""
    rows = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    is_id = re.fullmatch(ID_PATTERN, club_id)
    if is_id and (found := rows.filter(pk=club_id, closed_at=None).first()):
        return found
    raise no_such_club()


def load_club(club_id: str, user: User | None, *, lock: bool = False) -> Club:
    """To an outsider, a private or safe club is the same as none."""
    club = find_club(club_id, lock=lock)
    if not (is_open_to(club, user) or is_member(club.id, user)):
        raise no_such_club()
    return club


def is_open_to(club: Club, user: User | None) -> bool:
    """Whether they could look inside it without being a member."""
    if club.is_hidden:
        return False
    return not is_child(user) or Club.objects.filter(clubs_shown_to(user), pk=club.pk).exists()


def load_from_outside(
    club_id: str, user: User | None, code: str = "", *, lock: bool = False
) -> Club:
    """Also for those at a private club's door, who may know its name and description only."""
    club = find_club(club_id, lock=lock)
    if is_open_to(club, user) or is_member(club.id, user):
        return club
    admission = admission_of(club.id, user)
    has_link = is_code(club, code) and (club.safe or not is_child(user))
    if admission == Admission.BANNED or not (admission or has_link):
        raise no_such_club()
    return club


def is_code(club: Club, typed: str) -> bool:
    return constant_time_compare("".join(typed.split()).upper(), club.code)


def load_as_organiser(club_id: str, user: User, *, lock: bool = False) -> Club:
    club = load_club(club_id, user, lock=lock)
    if not may_organise(club.id, user):
        raise Forbidden(gettext("Only the club's organisers can do that."))
    return club


def require_member(club_id: str | None, user: User) -> None:
    """In a transaction it holds the membership, so that leaving cannot miss what they join."""
    own = Membership.objects.filter(club=club_id, user=user)
    if not (own.select_for_update() if connection.in_atomic_block else own).values_list("pk"):
        raise Forbidden(gettext("This is for members of the club only."))


def no_such_club() -> NotFound:
    return NotFound(gettext("There is no club with that id."))
