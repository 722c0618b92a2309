"""The one place where a change to a tournament is stored, logged and announced."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.integrations.feed import store_events
from games.actions.notices.writing import notify_of_log_entry
from games.models import (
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
    tournament.save(force_update=True)
    version = tournament.version
    transaction.on_commit(lambda: broadcast_tournament(tournament.id, version), robust=True)


def log(
    tournament: Tournament,
    kind: LogKind,
    now: datetime,
    *,
    tell: Collection[User] = (),
    subject: User | None = None,
    text: str = "",
    **facts: Any,
) -> None:
    if kind in _STALE_AFTER:
        Notice.objects.filter(log_entry__in=tournament.log.filter(kind=LogKind.ROUND)).delete()
    log_entry = LogEntry.objects.create(
        tournament=tournament, kind=kind, subject=subject, text=text, facts=facts, at=now
    )
    tell_of(log_entry, tell, now)


def tell_of(log_entry: LogEntry, users: Collection[User], now: datetime) -> None:
    notify_of_log_entry(log_entry, users)
    news = _EVENT_TYPES.get(LogKind(log_entry.kind), EventType.TOURNAMENT_NEWS)
    about = log_entry.tournament
    store_events(FeedEvent(user=user, type=news, tournament=about, at=now) for user in users)


def add_invitees(tournament: Tournament, users: Collection[User], *, is_hidden: bool) -> list[User]:
    """Returns the newly invited. Inviting by name treats a hidden invitee as new."""
    entries = (
        tournament.entrants.all() if is_hidden else tournament.entrants.filter(is_hidden=False)
    )
    # Blocked players are skipped silently, so that a list cannot reveal who blocks whom.
    skipped = set(blocked_with(tournament.director).values_list("pk", flat=True))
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


def entered(tournament: Tournament) -> list[User]:
    entries = tournament.entrants.filter(state=EntryState.ENTERED, user__is_active=True)
    return [entrant.user for entrant in entries.select_related("user")]


def close(tournament: Tournament, why: LogKind, now: datetime, text: str = "") -> None:
    tournament.status = Stage.FINISHED if why == LogKind.FINISHED else Stage.CANCELLED
    tournament.ended_at, tournament.due_at, tournament.paused_at = now, None, None
    told = set(entered(tournament))
    if why != LogKind.CANCELLED:
        told.add(tournament.director)
    log(tournament, why, now, tell=told, text=text)
    invited = tournament.entrants.filter(state=EntryState.INVITED)
    recount_on_commit(*invited.values_list("user", flat=True))
