"""Who may see a club and what belongs to it, and who may organise there."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.errors import Forbidden, NotFound
from games.models import Club, Membership, Role, Tournament
from games.models.club import ORGANISING
from games.models.match import ID_PATTERN


def role_in(club_id: str | None, user: User | None) -> Role | None:
    if club_id is None or user is None:
        return None
    own = Membership.objects.filter(club=club_id, user=user)
    role = own.values_list("role", flat=True).first()
    return Role(role) if role else None


def is_member(club_id: str | None, user: User | None) -> bool:
    return role_in(club_id, user) is not None


def may_organise(club_id: str | None, user: User | None) -> bool:
    return role_in(club_id, user) in ORGANISING


def may_see(club_id: str | None, user: User | None) -> bool:
    """Whether they may see a thing that belongs to this club, or to none."""
    return club_id is None or Club.objects.filter(in_sight(user, "pk"), pk=club_id).exists()


def in_sight(user: User | None, club: str = "club") -> Q:
    """`may_see` as a filter. `club` is the path to the club, or "pk" for clubs themselves."""
    private = "private" if club == "pk" else f"{club}__private"
    public = Q(**{f"{club}__isnull": True}) | Q(**{private: False})
    return public | Q(**{f"{club}__in": club_ids_of(user)}) if user else public


def club_ids_of(user: User, *roles: str) -> QuerySet[Membership, dict[str, str]]:
    """A subquery of the clubs that they are in, with one of `roles` if any are given."""
    own = Membership.objects.filter(user=user)
    return (own.filter(role__in=roles) if roles else own).values("club")  # type: ignore[return-value]


def organisers_of(club_id: str) -> QuerySet[User]:
    """Owners included."""
    organising = Membership.objects.filter(club=club_id, role__in=ORGANISING)
    return User.objects.filter(pk__in=organising.values("user"))


def may_direct(tournament: Tournament, user: User | None) -> bool:
    """A club's event belongs to the club, so whoever made it loses it with their role."""
    if tournament.club_id is not None:
        return may_organise(tournament.club_id, user)
    return user is not None and user.pk == tournament.director_id


def find_club(club_id: str, *, lock: bool = False) -> Club:
    """Whoever asks. Lock a club before its tournaments."""
    rows = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    is_id = re.fullmatch(ID_PATTERN, club_id)
    if is_id and (found := rows.filter(pk=club_id, closed_at=None).first()):
        return found
    raise no_such_club()


def load_club(club_id: str, user: User | None, *, lock: bool = False) -> Club:
    """To an outsider, a private club is the same as none."""
    club = find_club(club_id, lock=lock)
    if club.private and not is_member(club.id, user):
        raise no_such_club()
    return club


def load_as_organiser(club_id: str, user: User, *, lock: bool = False) -> Club:
    club = load_club(club_id, user, lock=lock)
    if not may_organise(club.id, user):
        raise Forbidden(gettext("Only the club's organisers can do that."))
    return club


def require_member(club_id: str | None, user: User) -> None:
    if not is_member(club_id, user):
        raise Forbidden(gettext("This is for members of the club only."))


def no_such_club() -> NotFound:
    return NotFound(gettext("There is no club with that id."))
