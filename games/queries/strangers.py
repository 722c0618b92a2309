"""Who is a stranger to a child, which here means an account in safe mode.

A child knows their friends (each follows the other), the organisers of their clubs, the members of
their safe clubs, the site's staff and the site's bots. All else are strangers. A follow or a
membership is the child's own act, so nobody can make themself known alone. A bot account counts
as its owner.

Each filter is for rows whose foreign key `path` leads to a user, or with no path for users.
"""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, In

from accounts.models import Relation, RelationKind, SafeMode, User
from accounts.subqueries import in_subquery, row_by_row
from games.models import Club, League, Membership, Role, Seat, Series, Tournament
from games.models.club import ORGANISING

_NOBODY = Q(pk__in=[])
_VOUCHED_FOR = Q(club__safe=True) | Q(role__in=ORGANISING)


def is_child(viewer: User | None) -> bool:
    """On a safe site, so is a visitor."""
    return viewer.is_safe if viewer else bool(settings.SAFE_MODE)


def friend_ids(person_id: int) -> QuerySet[Relation, Any]:
    follows = Relation.objects.filter(kind=RelationKind.FOLLOW)
    followers = follows.filter(other=person_id).values("user")
    return follows.filter(user=person_id, other__in=followers).values("other")


def known_to(child: User | None, path: str = "") -> Q:
    everybodys = _at(path, is_staff=True) | _site_bots(path)
    if child is None:
        return everybodys
    return everybodys | _circle(child, _fellows_of(child), path)


def hidden_from(viewer: User | None, path: str = "") -> Q:
    """The children to whom the viewer is a stranger."""
    children = _at(path, safe_mode__in=SafeMode.values)
    if settings.SAFE_MODE:
        children |= _at(path, is_staff=False) & ~_site_bots(path)
    if viewer is None:
        return children
    if viewer.is_staff:
        return _NOBODY
    clubs = Membership.objects.filter(_VOUCHED_FOR, user=viewer.person_id).values("club")
    return children & ~_circle(viewer, Membership.objects.filter(club__in=clubs), path)


def strangers_to(viewer: User | None, path: str = "") -> Q:
    """Those whom safe mode keeps apart from the viewer, whichever of them is the child."""
    hidden = hidden_from(viewer, path)
    return hidden | ~known_to(viewer, path) if is_child(viewer) else hidden


def strangers_among(user: User, others: Collection[User]) -> list[User]:
    """It costs no query unless one of them is a child."""
    if not (doubtful := [other.pk for other in others if user.is_safe or other.is_safe]):
        return []
    ids = set(User.objects.filter(strangers_to(user), pk__in=doubtful).values_list("pk", flat=True))
    return [other for other in others if other.pk in ids]


def without_strangers(user: User, others: Collection[User]) -> list[User]:
    apart = set(strangers_among(user, others))
    return [other for other in others if other not in apart]


def is_hidden(player: User, viewer: User | None) -> bool:
    return player.is_safe and User.objects.filter(hidden_from(viewer), pk=player.pk).exists()


def seats_a_stranger(viewer: User | None) -> Q:
    """For matches."""
    return row_by_row(Seat.objects.filter(strangers_to(viewer, "user"), match=OuterRef("pk")))


def people_known_to(child: User | None) -> QuerySet[User]:
    """`known_to` without the site's bots, found by indexes and not by reading every account."""
    known = Q(is_staff=True)
    if child:
        friends, clubmates = friend_ids(child.person_id), _fellows_of(child).values("user")
        for field in ("pk", "owner"):
            known |= Q(**{field: child.person_id})
            known |= in_subquery(field, friends) | in_subquery(field, clubmates)
    return User.objects.filter(known)


def run_for(viewer: User | None, host: str) -> Q:
    """Events, series or leagues. Their names are free text, so a child is shown only those of
    their own clubs, and those of no club whose `host` they know."""
    if not is_child(viewer):
        return Q()
    own = Q(club__in=viewer.memberships.values("club")) if viewer else _NOBODY
    return own | (Q(club=None) & known_to(viewer, host))


def is_run_for(
    thing: Tournament | League | Series, viewer: User | None, *, also: Q = _NOBODY
) -> bool:
    if not is_child(viewer):
        return True
    host = "creator" if isinstance(thing, Series) else "director"
    return type(thing).objects.filter(run_for(viewer, host) | also, pk=thing.pk).exists()


def unnamed_events(ids: Collection[str], viewer: User | None) -> set[str]:
    """Of those tournaments, the ones whose names a child is not shown on a match or an entry."""
    if not (ids and is_child(viewer)):
        return set()
    others = Tournament.objects.filter(pk__in=ids).exclude(run_for(viewer, "director"))
    return set(others.values_list("pk", flat=True))


def within_reach(event: Tournament, users: Collection[User]) -> list[User]:
    """Without the children for whom it is not `run_for`."""
    if not (children := [user.pk for user in users if user.is_safe]):
        return list(users)
    if event.club_id:
        reached = User.objects.filter(memberships__club=event.club_id)
    else:
        reached = User.objects.exclude(hidden_from(event.director))
    ids = set(reached.filter(pk__in=children).values_list("pk", flat=True))
    return [user for user in users if not user.is_safe or user.pk in ids]


def clubs_shown_to(viewer: User | None) -> Q:
    """Likewise: a child's own clubs, and those that the site's staff own."""
    if not is_child(viewer):
        return Q()
    shown = Q(role=Role.OWNER, user__is_staff=True) | (Q(user=viewer) if viewer else _NOBODY)
    return Q(Exists(Membership.objects.filter(shown, club=OuterRef("pk"))))


def held_members() -> QuerySet[Membership]:
    """Those that keep somebody in safe mode."""
    return Membership.objects.filter(club__safe=True, role=Role.MEMBER, user__owner=None)


def safe_clubs_holding(user: User) -> QuerySet[Club]:
    holding = held_members().filter(user=user.person_id)
    return Club.objects.filter(pk__in=holding.values("club")).order_by("name")


def _fellows_of(child: User) -> QuerySet[Membership]:
    clubs = Membership.objects.filter(user=child.person_id).values("club")
    return Membership.objects.filter(_VOUCHED_FOR, club__in=clubs)


def _circle(user: User, fellows: QuerySet[Membership], path: str) -> Q:
    whose = (f"{path}__owner", path) if path else ("owner", "pk")
    person = Coalesce(*whose, output_field=IntegerField())
    friends, clubmates = Subquery(friend_ids(user.person_id)), Subquery(fellows.values("user"))
    return Q(Exact(person, user.person_id)) | Q(In(person, friends)) | Q(In(person, clubmates))


def _site_bots(path: str) -> Q:
    return _at(path, is_bot=True, username__contains=" ")


def _at(path: str, **lookups: Any) -> Q:
    return Q(**{f"{path}__{name}" if path else name: value for name, value in lookups.items()})
