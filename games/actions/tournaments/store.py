"""The one place where a change to a tournament is stored, logged and announced."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.integrations.club_news import post_of_event
from games.actions.integrations.feed import store_events
from games.actions.notices.writing import notify_of_log_entry
from games.actions.tournaments.chores import in_batches
from games.models import (
    ClubEventType,
    Division,
    Entrant,
    EntryState,
    EventType,
    FeedEvent,
    LogEntry,
    LogKind,
    Notice,
    Stage,
    Tournament,
)
from games.outbound.broadcast import broadcast_tournament, recount_on_commit
from games.queries.club_access import directors_of, is_private, may_direct, members_among
from games.queries.free_text import ONLY_INVITED, reached_among
from games.queries.strangers import within_reach, without_strangers
from games.queries.tournaments import with_keys

_STALE_AFTER = (LogKind.ROUND, LogKind.FINISHED, LogKind.CANCELLED)
_EVENT_TYPES = {
    LogKind.INVITED: EventType.TOURNAMENT_INVITED,
    LogKind.ROUND: EventType.TOURNAMENT_ROUND,
    LogKind.FINISHED: EventType.TOURNAMENT_ENDED,
    LogKind.CANCELLED: EventType.TOURNAMENT_ENDED,
    LogKind.TOO_FEW: EventType.TOURNAMENT_ENDED,
}


def save(tournament: Tournament) -> None:
    """Its row must be locked."""
    tournament.version += 1
    tournament.needs_scoring = tournament.started_at is not None
    tournament.save(force_update=True)
    if tournament.league_id and tournament.is_over:
        Division.objects.filter(tournament=tournament).update(needs_settling=True)
    version = tournament.version
    transaction.on_commit(lambda: broadcast_tournament(tournament.id, version), robust=True)


def log(
    tournament: Tournament,
    kind: LogKind,
    now: datetime,
    *,
    tell: Collection[int] = (),
    subject: User | Entrant | None = None,
    text: str = "",
    **facts: Any,
) -> LogEntry:
    """`tell` holds user ids, or entrants' keys."""
    if kind in _STALE_AFTER:
        Notice.objects.filter(log_entry__in=tournament.log.filter(kind=LogKind.ROUND)).delete()
    log_entry = LogEntry(tournament=tournament, kind=kind, text=text, facts=facts, at=now)
    if isinstance(subject, Entrant):
        log_entry.subject, log_entry.entrant = subject.user, None if subject.user else subject
    else:
        log_entry.subject = subject
    log_entry.save()
    _tell(tournament, [key for key in tell if key > 0], now, entry=log_entry.pk)
    if (news := _EVENT_TYPES.get(kind)) and news in ClubEventType.values:
        post_of_event(tournament, ClubEventType(news.value), now, facts.get("round"))
    return log_entry


@in_batches("tell", 100)
def _tell(tournament: Tournament, user_ids: Sequence[int], now: datetime, entry: int) -> None:
    if log_entry := tournament.log.filter(pk=entry).first():  # a deleted director's messages go
        tell_of(log_entry, list(User.objects.filter(pk__in=user_ids)), now)


def tell_of(log_entry: LogEntry, users: Collection[User], now: datetime) -> None:
    about = log_entry.tournament
    if is_private(about.club_id):
        users = members_among(about.club_id, users)
    users = _without_children_out_of_reach(log_entry, users)
    if _is_unasked(log_entry, users):
        users = reached_among(users, about)
    notify_of_log_entry(log_entry, users)
    news = _EVENT_TYPES.get(LogKind(log_entry.kind), EventType.TOURNAMENT_NEWS)
    store_events(FeedEvent(user=user, type=news, tournament=about, at=now) for user in users)


def _without_children_out_of_reach(log_entry: LogEntry, users: Collection[User]) -> list[User]:
    """Every notice has the event's name. One who still plays in it gets those with no more text."""
    reached = within_reach(log_entry.tournament, users)
    if log_entry.text or len(reached) == len(users):
        return reached
    told = {*entered(log_entry.tournament), *(user.pk for user in reached)}
    return [user for user in users if user.pk in told]


def _is_unasked(log_entry: LogEntry, users: Collection[User]) -> bool:
    """Nothing else is told to one who never joined."""
    if log_entry.kind == LogKind.DISQUALIFIED:
        return log_entry.tournament.entrants.filter(ONLY_INVITED, user__in=users).exists()
    return log_entry.kind == LogKind.INVITED


def tell_untold_invitees(tournament: Tournament, now: datetime) -> None:
    """It logs nothing, which would show the director that an address has an account."""
    invitations = tournament.log.filter(kind=LogKind.INVITED)
    told = Notice.objects.filter(log_entry__in=invitations).values("user")
    untold = tournament.entrants.filter(state=EntryState.INVITED).exclude(user__in=told)
    if latest := invitations.order_by("pk").last():
        _tell(tournament, list(untold.values_list("user", flat=True)), now, entry=latest.pk)


def add_invitees(
    tournament: Tournament, users: Collection[User], by: User, *, is_hidden: bool
) -> list[User]:
    """Returns the newly invited. Inviting by name treats a hidden invitee as new."""
    if tournament.members_only:
        users = members_among(tournament.club_id, users)
    users = within_reach(tournament, without_strangers(by, users))
    entries = tournament.entrants.filter(user__in=users)
    entries = entries if is_hidden else entries.filter(is_hidden=False)
    # Blocked players are skipped silently, so that a list cannot reveal who blocks whom.
    skipped = set(blocked_with(by).values_list("pk", flat=True))
    if by.pk != tournament.director_id and may_direct(tournament, tournament.director):
        skipped.update(blocked_with(tournament.director).values_list("pk", flat=True))
    skipped.update(entries.values_list("user", flat=True))
    invitees = [user for user in dict.fromkeys(users) if user.is_active and user.pk not in skipped]
    invited = {"state": EntryState.INVITED, "was_invited": True, "is_hidden": is_hidden}
    Entrant.objects.bulk_create(
        (Entrant(tournament=tournament, user=user, **invited) for user in invitees),
        update_conflicts=True,
        unique_fields=["tournament", "user"],
        update_fields=list(invited),
    )
    return invitees


def entered(tournament: Tournament) -> list[int]:
    entries = tournament.entrants.filter(state=EntryState.ENTERED, user__is_active=True)
    return list(entries.values_list("user", flat=True))


def withdraw_all(tournament: Tournament, keys: Sequence[int], why: LogKind, now: datetime) -> None:
    leaving = tournament.entrants.filter(with_keys(keys), state=EntryState.ENTERED)
    leaving.update(state=EntryState.WITHDRAWN)
    _log_withdrawals(tournament, keys, now, why=why)


@in_batches("log withdrawals", 10)
def _log_withdrawals(
    tournament: Tournament, keys: Sequence[int], now: datetime, why: LogKind
) -> None:
    for named in tournament.entrants.filter(with_keys(key for key in keys if key < 0)):
        log(tournament, why, now, subject=named)
    for user in User.objects.filter(pk__in=keys).order_by("pk"):
        kind = why if user.is_active else LogKind.WITHDREW
        tell_of(log(tournament, kind, now, subject=user), [user], now)


def close(tournament: Tournament, why: LogKind, now: datetime, text: str = "") -> None:
    tournament.status = Stage.FINISHED if why == LogKind.FINISHED else Stage.CANCELLED
    tournament.ended_at, tournament.due_at, tournament.paused_at = now, None, None
    told = set(entered(tournament))
    if why != LogKind.CANCELLED and not tournament.league_id:
        told |= {tournament.director_id}.intersection(directors_of(tournament))
    log(tournament, why, now, tell=told, text=text)
    invited = tournament.entrants.filter(state=EntryState.INVITED)
    _recount(tournament, list(invited.values_list("user", flat=True)), now)


@in_batches("recount", 500)
def _recount(tournament: Tournament, user_ids: Sequence[int], now: datetime) -> None:
    recount_on_commit(*user_ids)
