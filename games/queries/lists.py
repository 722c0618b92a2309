"""Lists of matches."""

from datetime import UTC, datetime

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.relations import estranged_from
from games.models import Invitation, Match, Queue, Seat, Status
from games.queries.ratings import skills_of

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


def played_by_any(users: QuerySet[User]) -> Q:
    return Q(pk__in=Seat.objects.filter(user__in=users).values("match"))


def my_turn(user: User) -> QuerySet[Match]:
    """Nearest deadline first."""
    return listed_for(user).filter(to_move=user).order_by("due", "id")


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


def open_to(user: User) -> QuerySet[Match]:
    """The tables at which this player could sit down uninvited."""
    suitable = Q()
    for game, skill in skills_of(user).items():
        out_of_range = Q(min_rating__gt=skill.rating) | Q(max_rating__lt=skill.rating)
        suitable |= Q(game=game) & ~out_of_range
    tables = open_to_anyone().filter(suitable, queue__in=["", Queue.of(user)])
    return tables.exclude(played_by(user) | awaiting(user) | played_by_any(estranged_from(user)))
