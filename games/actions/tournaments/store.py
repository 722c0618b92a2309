"""The one place where a change to a tournament is stored, logged and announced."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from games.actions.events import store_events
from games.actions.notices.writing import notify_of_happening
from games.models import (
    EntryState,
    EventType,
    FeedEvent,
    Happening,
    HappeningKind,
    Notice,
    Stage,
    Tournament,
)
from games.outbound.broadcast import broadcast_tournament, recount_on_commit

_STALE_AFTER = (HappeningKind.ROUND, HappeningKind.FINISHED, HappeningKind.CANCELLED)
_EVENT_TYPES = {
    HappeningKind.INVITED: EventType.TOURNAMENT_INVITED,
    HappeningKind.ROUND: EventType.TOURNAMENT_ROUND,
    HappeningKind.FINISHED: EventType.TOURNAMENT_ENDED,
    HappeningKind.CANCELLED: EventType.TOURNAMENT_ENDED,
    HappeningKind.TOO_FEW: EventType.TOURNAMENT_ENDED,
}


def save(tournament: Tournament) -> None:
    """Its row must be locked."""
    tournament.version += 1
    tournament.save(force_update=True)
    version = tournament.version
    transaction.on_commit(lambda: broadcast_tournament(tournament.id, version), robust=True)


def log(
    tournament: Tournament,
    kind: HappeningKind,
    now: datetime,
    *,
    tell: Collection[User] = (),
    subject: User | None = None,
    text: str = "",
    **facts: Any,
) -> None:
    if kind in _STALE_AFTER:
        Notice.objects.filter(
            happening__in=tournament.log.filter(kind=HappeningKind.ROUND)
        ).delete()
    happening = Happening.objects.create(
        tournament=tournament, kind=kind, subject=subject, text=text, facts=facts, at=now
    )
    notify_of_happening(happening, tell)
    news = _EVENT_TYPES.get(kind, EventType.TOURNAMENT_NEWS)
    store_events(FeedEvent(user=user, type=news, tournament=tournament, at=now) for user in tell)


def entered(tournament: Tournament) -> list[User]:
    entries = tournament.entrants.filter(state=EntryState.ENTERED, user__is_active=True)
    return [entrant.user for entrant in entries.select_related("user")]


def close(tournament: Tournament, why: HappeningKind, now: datetime, text: str = "") -> None:
    tournament.status = Stage.FINISHED if why == HappeningKind.FINISHED else Stage.CANCELLED
    tournament.ended_at, tournament.due_at, tournament.paused_at = now, None, None
    told = set(entered(tournament))
    if why != HappeningKind.CANCELLED:
        told.add(tournament.director)
    log(tournament, why, now, tell=told, text=text)
    invited = tournament.entrants.filter(state=EntryState.INVITED)
    recount_on_commit(*invited.values_list("user", flat=True))
