"""Lists of matches."""

from datetime import UTC, datetime

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.relations import blocked_with
from accounts.subqueries import in_subquery
from games.models import Club, Invitation, Match, Queue, Seat, Status
from games.queries.club_access import club_ids_of, private_club_ids_of
from games.queries.completion import completion_of
from games.queries.ratings import skills_of
from games.queries.strangers import is_child, people_known_to, seats_a_stranger, strangers_to

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def listed_for(viewer: User | None) -> QuerySet[Match]:
    """Every match that this viewer may find in a list."""
    visible = Q(private=False)
    if viewer:
        visible |= Q(club__in=private_club_ids_of(viewer))
    visible &= safe_to_list(viewer)
    if viewer:
        visible |= has_seated(viewer) | (Q(status=Status.OPEN) & _invites(viewer))
    return _listable().filter(visible, _near(viewer))


def to_watch_for(viewer: User | None) -> QuerySet[Match]:
    running = Match.objects.filter(status=Status.ACTIVE, private=False)
    return running.filter(safe_to_list(viewer), _near(viewer))


def _near(viewer: User | None) -> Q:
    """So few are safe to list for a child that it is quicker to start from their players."""
    return played_by_any(people_known_to(viewer)) if is_child(viewer) else Q()


def safe_to_list(viewer: User | None) -> Q:
    """Not another's safe club's, nor one that would show a child and a stranger to each other."""
    clubs = Club.objects.filter(safe=True)
    clubs = clubs.exclude(pk__in=club_ids_of(viewer)) if viewer else clubs
    return ~seats_a_stranger(viewer) & ~Q(club__in=clubs.values("pk"))


def own_unended(user: User) -> QuerySet[Match]:
    """Nearest deadline first."""
    return _listable().filter(being_played_by([user])).order_by("due", "id")


def my_turn(user: User) -> QuerySet[Match]:
    """Nearest deadline first."""
    return _listable().filter(to_move=user).order_by("due", "id")


def played_by(user: User) -> Q:
    """Reads all the player's seats. To filter a short list, use `has_seated`."""
    return in_subquery("pk", Seat.objects.filter(user=user).values("match"))


def played_by_any(users: QuerySet[User]) -> Q:
    return in_subquery(
        "pk", Seat.objects.filter(in_subquery("user", users.values("pk"))).values("match")
    )


def being_played_by(users: list[User] | QuerySet[User]) -> Q:
    """Matches that are open or under way. It skips seats with a place, to stay fast."""
    whose = (
        Q(user__in=users) if isinstance(users, list) else in_subquery("user", users.values("pk"))
    )
    unplaced = Seat.objects.filter(whose, place=None)
    return in_subquery("pk", unplaced.values("match")) & Q(ended_at=None)


def has_seated(user: User) -> Q:
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), user=user)))


def awaiting(user: User) -> Q:
    invited = in_subquery("pk", Invitation.objects.filter(user=user).values("match"))
    return Q(status=Status.OPEN) & invited & ~has_seated(user)


def open_to_anyone() -> QuerySet[Match]:
    return _with_a_free_seat().filter(_meets_no_stranger(None), private=False, club=None)


def _with_a_free_seat() -> QuerySet[Match]:
    pending = (
        Invitation.objects.filter(match=OuterRef("pk"))
        .exclude(user__in=Seat.objects.filter(match=OuterRef("match")).values("user"))
        .order_by()
        .values("match")
        .annotate(count=Count("pk"))
        .values("count")
    )
    taken = F("seats_taken") + Coalesce(Subquery(pending), 0)
    return Match.objects.filter(status=Status.OPEN, seat_count__gt=taken)


def open_to(user: User) -> QuerySet[Match]:
    """The tables at which this player could sit down uninvited."""
    suitable = Q()
    for game, skill in skills_of(user).items():
        out_of_range = Q(min_rating__gt=skill.rating) | Q(max_rating__lt=skill.rating)
        suitable |= Q(game=game) & ~out_of_range
    if not completion_of(user).is_good:
        suitable &= Q(needs_good_record=False)
    listed = Q(Q(club=None) | Q(club__in=club_ids_of(user)), private=False)
    listed |= Q(club__in=private_club_ids_of(user))
    tables = _with_a_free_seat().filter(listed, suitable, queue__in=["", Queue.of(user)])
    tables = tables.filter(_meets_no_stranger(user))
    return tables.exclude(has_seated(user) | _invites(user) | being_played_by(blocked_with(user)))


def _meets_no_stranger(user: User | None) -> Q:
    invited = Invitation.objects.filter(strangers_to(user, "user"), match=OuterRef("pk"))
    return ~seats_a_stranger(user) & ~Q(Exists(invited))


def _listable() -> QuerySet[Match]:
    """All matches but practice runs. Ordering by `due` puts the nearest deadline first."""
    return Match.objects.filter(seat_count__gt=1).annotate(due=Coalesce("deadline", Value(_NEVER)))


def _invites(user: User) -> Q:
    return Q(Exists(Invitation.objects.filter(match=OuterRef("pk"), user=user)))
