"""Who follows, mutes or blocks whom."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import Relation, RelationKind, User
from accounts.subqueries import in_subquery


def related(user: User, *kinds: str) -> QuerySet[User]:
    chosen = Relation.objects.filter(user=user, kind__in=kinds)
    return User.objects.filter(pk__in=chosen.values("other"))


def blockers_of(user: User) -> QuerySet[User]:
    """A block on a person covers their bots."""
    blocks = Relation.objects.filter(other__in=[user.pk, user.owner_id], kind=RelationKind.BLOCK)
    return User.objects.filter(pk__in=blocks.values("user"))


def blocked_with(user: User) -> QuerySet[User]:
    """Those whom `user` blocks, their bots, and those who block `user`. A block works both ways."""
    blocked = related(user, RelationKind.BLOCK).values("pk")
    blockers = blockers_of(user).values("pk")
    return User.objects.filter(
        in_subquery("pk", blocked) | in_subquery("owner", blocked) | in_subquery("pk", blockers)
    )


def first_blocked_with(user: User, others: Iterable[User]) -> User | None:
    if not (others := list(others)):
        return None
    # Asked first since it is seldom so, and is much quicker to ask.
    ids = [other.pk for other in others]
    targets = [pk for each in (user, *others) for pk in (each.pk, each.owner_id)]
    blocks = Relation.objects.filter(user__in=[user.pk, *ids], other__in=targets)
    if not blocks.filter(kind=RelationKind.BLOCK).exists():
        return None
    return blocked_with(user).filter(pk__in=ids).first()
