"""Writing notices, always in the transaction of their cause, and marking them read.

Most come with an event in the player's feed, and it is the event that wakes their sockets.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.actions.notices.outbox import Outbox
from games.models import (
    Announcement,
    Channel,
    Club,
    ClubNews,
    LogEntry,
    LogKind,
    Match,
    Notice,
    NoticeKind,
    StaffAction,
)
from games.outbound.broadcast import recount_on_commit

# Gives an open page time to mark the notice as read, which cancels the push.
PUSH_DELAY = timedelta(seconds=5)
ONE_NOTICE_FOR = ("user", "match")
_REPLACED = [
    field.name for field in Notice._meta.fields if field.name not in ("id", *ONE_NOTICE_FOR)
]


def notify_of_log_entry(log_entry: LogEntry, users: Iterable[User]) -> None:
    is_invitation = log_entry.kind == LogKind.INVITED
    kind = NoticeKind.INVITATION if is_invitation else NoticeKind.TOURNAMENT
    _send([Notice(user=user, log_entry=log_entry, kind=kind, at=log_entry.at) for user in users])


def notify_of_club(
    club: Club,
    users: Collection[User],
    news: ClubNews,
    now: datetime,
    announcement: Announcement | None = None,
) -> None:
    about = {"club": club, "club_news": news, "announcement": announcement}
    _send([Notice(user=user, kind=NoticeKind.CLUB, at=now, **about) for user in users])
    recount_on_commit(*(user.pk for user in users))


def notify_of_vacation(user: User, now: datetime) -> None:
    _send([Notice(user=user, kind=NoticeKind.VACATION, at=now)])
    recount_on_commit(user.pk)


def notify_of_staff_action(action: StaffAction) -> None:
    """It reaches a suspended player too, and a bot's owner in place of the bot."""
    user = action.subject.owner or action.subject
    if not (user.is_bot or user.deleted_at):
        notice = Notice(user=user, kind=NoticeKind.STAFF, staff_action=action, at=action.at)
        schedule_delivery(notice, action.at)
        notice.save()
        recount_on_commit(user.pk)


def notify_of_low_time(match: Match, user: User, now: datetime) -> None:
    """Replaces the "your turn" notice. On channels that refuse warnings, its state is kept."""
    notice = user.notices.filter(match=match).first() or Notice(user=user, match=match)
    notice.pk, notice.kind, notice.at = None, NoticeKind.TIME_LOW, now
    notice.is_read &= not user.wants(notice.kind, Channel.INBOX)
    schedule_delivery(notice, now)
    if notice.email_due_at:
        notice.email_due_at = min(
            [notice.email_due_at, *Outbox(Channel.EMAIL).last_moments([notice])]
        )
    # No mail for a turn that they have seen, unless they want it or have been on vacation since.
    if notice.match_seen and not (user.mail_seen_turns or match.paused_until):
        notice.email_due_at = None
    _store([notice])
    recount_on_commit(user.pk)


@transaction.atomic
def mark_read(
    user: User,
    *,
    match: str | None = None,
    tournament: str | None = None,
    ids: list[int] | None = None,
) -> None:
    """All of them, unless filtered. Giving `match` also records that its board was seen."""
    notices = user.notices.filter(is_read=False)
    done: dict[str, object] = {"is_read": True, "email_due_at": None, "push_due_at": None}
    if match is not None:
        its_round = Q(log_entry__kind=LogKind.ROUND, log_entry__tournament__matches=match)
        notices, done["match_seen"] = user.notices.filter(Q(match=match) | its_round), True
    if tournament is not None:
        notices = notices.filter(log_entry__tournament=tournament)
    if ids is not None:
        notices = notices.filter(public_id__in=ids)
    if notices.update(**done):
        recount_on_commit(user.pk)


def _send(notices: list[Notice]) -> None:
    for notice in notices:
        schedule_delivery(notice, notice.at)
    _store(notices)


def schedule_delivery(notice: Notice, now: datetime) -> None:
    user, mail_delay = notice.user, timedelta(seconds=settings.MAIL_DELAY_SECONDS)
    if user.email and user.wants(notice.kind, Channel.EMAIL) and not settings.HAS_NO_MAIL_SERVER:
        notice.email_due_at, notice.email_tries = now + mail_delay, 0
    if user.wants(notice.kind, Channel.PUSH):
        notice.push_due_at, notice.push_tries = now + min(PUSH_DELAY, mail_delay), 0


def _store(notices: list[Notice]) -> None:
    for_people = [notice for notice in notices if has_an_inbox(notice.user)]
    Notice.objects.bulk_create(
        for_people, update_conflicts=True, unique_fields=ONE_NOTICE_FOR, update_fields=_REPLACED
    )


def has_an_inbox(user: User) -> bool:
    return user.is_active and not user.is_bot
