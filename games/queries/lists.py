"""Lists of matches."""

from datetime import UTC, datetime

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from games.models import Invitation, Match, Seat, Status

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def listed_for(viewer: User | None) -> QuerySet[Match]:
    """Every match that this viewer may find in a list. `due` sorts by nearest deadline."""
    visible = Q(private=False)
    if viewer:
        visible |= played_by(viewer) | awaiting(viewer)
    not_practice = Match.objects.filter(visible, seat_count__gt=1)
    return not_practice.annotate(due=Coalesce("deadline", Value(_NEVER)))


def played_by(user: User) -> Q:
    return Q(pk__in=Seat.objects.filter(user=user).values("match"))


def awaiting(user: User) -> Q:
    invited = Q(pk__in=Invitation.objects.filter(user=user).values("match"))
    return Q(status=Status.OPEN) & invited & ~played_by(user)


def open_to_anyone() -> QuerySet[Match]:
    pending = (
        Invitation.objects.filter(match=OuterRef("pk"))
        .exclude(user__in=Seat.objects.filter(match=OuterRef("match")).values("user"))
        .order_by()
        .values("match")
        .annotate(count=Count("pk"))
        .values("count")
    )
    taken = F("seats_taken") + Coalesce(Subquery(pending), 0)
    return Match.objects.filter(status=Status.OPEN, private=False, seat_count__gt=taken)
