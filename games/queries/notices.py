"""Which notices are current. One is hidden, and not deleted, when its cause has passed."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from accounts.subqueries import in_subquery, row_by_row
from games.core.registry import game_names
from games.models import (
    Channel,
    EntryState,
    Invitation,
    Match,
    Notice,
    NoticeKind,
    Seat,
    Status,
    Tournament,
)
from games.queries.strangers import is_child, run_for

ABOUT_A_TURN = (NoticeKind.YOUR_TURN, NoticeKind.TIME_LOW)


class Counts(NamedTuple):
    my_turn: int
    unread: int
    table: str | None  # the live match of a tournament that is waiting for them, or running


def current_notices(user: User, channel: Channel) -> QuerySet[Notice]:
    same = {"match": OuterRef("match"), "user": user}
    is_awaited = Exists(Invitation.objects.filter(**same)) & ~Exists(Seat.objects.filter(**same))
    unanswered = user.entries.filter(
        tournament=OuterRef("log_entry__tournament"), state=EntryState.INVITED
    )
    stands = (
        Q(kind__in=ABOUT_A_TURN, match__to_move=F("user"))
        | Q(is_awaited, kind=NoticeKind.INVITATION, match__status=Status.OPEN)
        | Q(Exists(unanswered), kind=NoticeKind.INVITATION, log_entry__tournament__ended_at=None)
        | ~Q(kind__in=[*ABOUT_A_TURN, NoticeKind.INVITATION])
    )
    wanted = [kind for kind in NoticeKind if user.wants(kind, channel)]
    if NoticeKind.YOUR_TURN in wanted:  # a time warning replaces that notice
        wanted.append(NoticeKind.TIME_LOW)
    return user.notices.filter(stands, kind__in=wanted)


def with_subjects(notices: QuerySet[Notice], reader: User) -> QuerySet[Notice]:
    """Preloads what their text needs, which is never a position or a seed."""
    if is_child(reader):  # somebody whom they no longer know can still rename an event
        event = Tournament.objects.filter(pk=OuterRef("log_entry__tournament"))
        is_known = row_by_row(event.filter(run_for(reader, "director")))
        notices = notices.annotate(names_event=is_known)
    seats = Prefetch("match__seats", Seat.objects.select_related("user"))
    loaded = notices.select_related(
        "match", "log_entry__tournament__director", "log_entry__subject", "club", "announcement"
    )
    loaded = loaded.prefetch_related("staff_action__subject")  # no query unless there is one
    return loaded.defer("match__position", "match__seed").prefetch_related(seats)


def counts(user: User) -> Counts:
    unread = current_notices(user, Channel.INBOX).filter(is_read=False)
    unplaced = in_subquery("pk", user.seats.filter(place=None, no_show=False).values("match"))
    live = Match.objects.filter(unplaced, status=Status.ACTIVE, game__in=game_names(is_live=True))
    table = live.exclude(tournament=None).order_by("created_at").values_list("id", flat=True)
    my_turn = Match.objects.filter(to_move=user).count()
    return Counts(my_turn, unread.count(), table.first())
